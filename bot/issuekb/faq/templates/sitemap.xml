<?xml version="1.0" encoding="utf-8"?>
<!-- {{ signature }} -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>{{ base }}</loc></url>
{% for entry, card in listed %}
<url><loc>{{ base }}{{ card.path }}</loc><lastmod>{{ [entry.known_since, entry.latest] | max }}</lastmod></url>
{% endfor %}
</urlset>
