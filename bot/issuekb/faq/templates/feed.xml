<?xml version="1.0" encoding="utf-8"?>
<!-- {{ signature }} -->
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ base }}</id>
<title>Known issues{% if faq.repositories | length == 1 %} · {{ faq.repositories[0] }}{% endif %}</title>
<link rel="self" href="{{ base }}feed.xml"/>
<link href="{{ base }}"/>
<updated>{{ listed[0][0].known_since if listed else "1970-01-01T00:00:00Z" }}</updated>
<author><name>issuekb</name></author>
{% for entry, card in listed %}
<entry>
  <id>{{ base }}{{ card.path }}</id>
  <title type="text">{{ card.heading }}</title>
  <link href="{{ base }}{{ card.path }}"/>
  <updated>{{ entry.known_since }}</updated>
  <summary type="text">{{ [card.status_label ~ ".", card.caution, card.summary] | select | join(" ") }}</summary>
</entry>
{% endfor %}
</feed>
