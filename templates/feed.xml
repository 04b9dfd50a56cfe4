<?xml version="1.0" encoding="utf-8"?>
{% set base = site.base_url ~ language.folder %}
{% set identity = "urn:vnrank:" ~ base|urlencode %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ language.tag }}">
  <id>{{ identity }}</id>
  <title>vnrank: {{ _("Movers") }}</title>
  <updated>{{ site.date }}T00:00:00Z</updated>
  <author><name>vnrank</name></author>
  <rights>{{ _("Data of %(date)s from %(vndb)s, under the %(odbl)s.", date=site.date|day, vndb="VNDB", odbl="ODbL") }}</rights>
  <link rel="self" href="{{ base }}feed.xml"/>
  <link href="{{ base }}discover/movers/"/>
  {% for change in site.trends.days %}
    <entry>
      <id>{{ identity }}:{{ change.until }}</id>
      <title>{{ _("The ranking of %(date)s", date=change.until|day) }}</title>
      <updated>{{ change.until }}T00:00:00Z</updated>
      <link href="{{ base }}discover/movers/"/>
      <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
        {% for caption, moves in [(_("New entries"), change.entries), (_("Rising"), change.risers[:5]), (_("Falling"), change.fallers[:5])] if moves %}
          <h3>{{ caption }}</h3>
          <ul>{% for index, rank, places in moves %}<li>{{ parts.plain(index, base) }} {{ parts.rank(rank) }} {{ parts.movement(places) }}</li>{% endfor %}</ul>
        {% else %}
          <p>{{ _("No title changed its rank.") }}</p>
        {% endfor %}
      </div></content>
    </entry>
  {% endfor %}
</feed>
