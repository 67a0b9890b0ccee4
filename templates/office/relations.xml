<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
{% for type, target, external in relations %}
<Relationship Id="rId{{ loop.index }}" Type="{{ type }}" Target="{{ target }}"{% if external %} TargetMode="External"{% endif %}/>
{% endfor %}
</Relationships>
