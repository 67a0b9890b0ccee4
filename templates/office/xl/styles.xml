{# A font or a fill is known by its place here; formats/xlsx/looks.py names them in the same order. #}
<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
{% if number_formats %}
<numFmts count="{{ number_formats | length }}">
{% for code, number in number_formats.items() %}
<numFmt numFmtId="{{ number }}" formatCode="{{ code }}"/>
{% endfor %}
</numFmts>
{% endif %}
<fonts count="5">
<font><sz val="10"/><name val="Arial"/></font>
<font><b/><sz val="10"/><color rgb="FFD01C1C"/><name val="Arial"/></font>
<font><b/><sz val="12"/><color rgb="FF17306E"/><name val="Arial"/></font>
<font><sz val="9"/><color rgb="FF444444"/><name val="Arial"/></font>
<font><u/><sz val="10"/><color rgb="FF1440C8"/><name val="Arial"/></font>
</fonts>
<fills count="4">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFECECEC"/></patternFill></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFF6F6F6"/></patternFill></fill>
</fills>
<borders count="2">
<border><left/><right/><top/><bottom/><diagonal/></border>
<border>{% for side in ("left", "right", "top", "bottom") %}<{{ side }} style="thin"><color rgb="FFB4B4B4"/></{{ side }}>{% endfor %}<diagonal/></border>
</borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="{{ looks | length }}">
{% for look in looks %}
<xf numFmtId="{{ number_formats.get(look.number_format, 0) }}" fontId="{{ look.font.value }}" fillId="{{ look.fill.value }}" borderId="{{ 1 if look.fill else 0 }}" xfId="0"{% if look.literal %} quotePrefix="1"{% endif %} applyNumberFormat="1" applyFont="1" applyFill="1" applyBorder="1" applyAlignment="1"><alignment horizontal="{{ look.align }}"{% if look.wrapped %} vertical="top" wrapText="1"{% endif %}/></xf>
{% endfor %}
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>
