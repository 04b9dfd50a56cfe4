<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  {% for address in listed %}<url><loc>{{ site.base_url }}{{ address }}</loc></url>{% endfor %}
</urlset>
