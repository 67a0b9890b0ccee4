<w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:abstractNum w:abstractNumId="1">
<w:multiLevelType w:val="multilevel"/>
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:pStyle w:val="Heading1"/><w:lvlText w:val="%1"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="440" w:hanging="440"/></w:pPr></w:lvl>
</w:abstractNum>
{% for form in ("bullet", "decimal") %}
<w:abstractNum w:abstractNumId="{{ loop.index + 1 }}">
<w:multiLevelType w:val="multilevel"/>
{% for level in range(9) %}
<w:lvl w:ilvl="{{ level }}"><w:start w:val="1"/><w:numFmt w:val="{{ form }}"/><w:lvlText w:val="{{ '•–'[level % 2] if form == 'bullet' else '%' ~ loop.index ~ '.' }}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{{ indent * loop.index }}" w:hanging="{{ indent }}"/></w:pPr></w:lvl>
{% endfor %}
</w:abstractNum>
{% endfor %}
<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="2"/></w:num>
{% for number, level, start in numbered_lists %}
<w:num w:numId="{{ number }}"><w:abstractNumId w:val="3"/><w:lvlOverride w:ilvl="{{ level }}"><w:startOverride w:val="{{ start }}"/></w:lvlOverride></w:num>
{% endfor %}
</w:numbering>
