<?xml version="1.0" encoding="utf-8"?>
{% set base = site.base_url ~ language.folder %}
{% set identity = "urn:vnrank:" ~ base|urlencode %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language.tag }}">
  <id>{{ identity }}</id>
  <title>{{ site.name }}: {{ _("Movers") }}</title>
  <updated>{{ site.date }}T00:00:00Z</updated>
  <author><name>{{ site.name }}</name></author>
  <rights>{{ _("Data of %(date)s from %(vndb)s, under the %(odbl)s.", date=site.date|day, vndb="VNDB", odbl="ODbL") }}</rights>
  <link rel="self" href="{{ base }}{{ to.FEED }}"/>
  <link href="{{ base }}{{ to.MOVERS }}"/>
  {% for changes in site.discover.news %}
    <entry>
      <id>{{ identity }}:{{ changes.until }}</id>
      <title>{{ _("The ranking of %(date)s", date=changes.until|day) }}</title>
      <updated>{{ changes.until }}T00:00:00Z</updated>
      <link href="{{ base }}{{ to.MOVERS }}"/>
      <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
        {% for caption, moves in [(_("New entries"), changes.entries), (_("In the top %(count)s", count=site.discover.rules.top), changes.top), (_("Rising"), changes.risers), (_("Falling"), changes.fallers)] if moves.total %}
          <h3>{{ caption }}</h3>
          <ul>{% for move in moves.entries %}<li>{{ parts.plain(move.id, base) }} {{ parts.rank(move.rank) }} {{ parts.movement(move.places) }}</li>{% endfor %}</ul>
          {% if moves.total > moves.limit %}<p>{{ _("and %(count)s more", count=(moves.total - moves.limit)|number) }}</p>{% endif %}
        {% else %}
          <p>{{ _("No title changed its rank.") if changes.since else _("The method or its settings changed, so these ranks are not compared with those of the day before.") }}</p>
        {% endfor %}
      </div></content>
    </entry>
  {% endfor %}
</feed>
