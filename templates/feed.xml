<?xml version="1.0" encoding="utf-8"?>
{% set base = site.base_url ~ language.folder %}
{# Readers' programs know entries by their ids, so those hold nothing that changes when the site moves. #}
{% set identity %}urn:vnrank:{{ site.name|urlencode|replace("/", "%2F") }}:{{ language.code }}{% endset %}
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
      {% set content %}
        {% for caption, key in [(_("New entries"), "entries"), (_("In the top %(count)s", count=site.discover.rules.top), "top"), (_("Rising"), "risers"), (_("Falling"), "fallers")] if changes.shelves[key].ids %}
          {% set moves = changes.shelves[key] %}
          <h3>{{ caption }}</h3>
          <ul>{% for id, move in moves.head() %}<li>{{ parts.plain(titles[id]) }} {{ _("#%(rank)s", rank=move.rank) }} {{ parts.movement(move.rise, move.fall) }}</li>{% endfor %}</ul>
          {% if moves.ids|length > moves.limit %}<p>{{ _("and %(count)s more", count=(moves.ids|length - moves.limit)|number) }}</p>{% endif %}
        {% else %}
          <p>{{ _("No title changed its rank.") if changes.since else _("The method or its settings changed, so these ranks are not compared with those of the day before.") }}</p>
        {% endfor %}
      {% endset %}
      <content type="html">{{ content|forceescape }}</content>
    </entry>
  {% endfor %}
</feed>
