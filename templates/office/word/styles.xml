{# The look of report.css. Lengths are in twentieths of a point, and sizes of type in halves. Word fixes the order of elements. #}
{% macro style(name, paragraph="", size=0, colour="", bold=false, base="Normal", next="", own=true) %}
<w:style w:type="paragraph"{% if own %} w:customStyle="1"{% endif %} w:styleId="{{ name[0] | upper }}{{ name[1:] | replace(' ', '') }}"><w:name w:val="{{ name }}"/><w:basedOn w:val="{{ base }}"/>{% if next %}<w:next w:val="{{ next }}"/>{% endif %}<w:qFormat/>
<w:pPr>{{ paragraph | safe }}</w:pPr><w:rPr>{% if bold %}<w:b/>{% endif %}{% if colour %}<w:color w:val="{{ colour }}"/>{% endif %}{% if size %}<w:sz w:val="{{ size }}"/>{% endif %}</w:rPr></w:style>
{% endmacro %}
{% set keep = "<w:keepNext/><w:keepLines/>" %}
{% set centre = '<w:jc w:val="center"/>' %}
{% set single = 'w:line="240" w:lineRule="auto"' %}
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:docDefaults>
<w:rPrDefault><w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial" w:cs="Arial"/><w:sz w:val="20"/><w:szCs w:val="20"/><w:lang w:val="{{ language }}"/></w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:widowControl/><w:spacing w:after="120" w:line="283" w:lineRule="auto"/></w:pPr></w:pPrDefault>
</w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
<w:style w:type="character" w:default="1" w:styleId="DefaultParagraphFont"><w:name w:val="Default Paragraph Font"/><w:semiHidden/></w:style>
<w:style w:type="table" w:default="1" w:styleId="TableNormal"><w:name w:val="Normal Table"/><w:semiHidden/><w:tblPr><w:tblInd w:w="0" w:type="dxa"/><w:tblCellMar><w:left w:w="108" w:type="dxa"/><w:right w:w="108" w:type="dxa"/></w:tblCellMar></w:tblPr></w:style>

{{ style("Title", keep ~ '<w:spacing w:after="60" ' ~ single ~ '/>', 42, "17306E", true, next="Normal", own=false) }}
{{ style("Subtitle", '<w:pBdr><w:bottom w:val="single" w:sz="16" w:space="5" w:color="17306E"/></w:pBdr>', 0, "444444", next="Normal", own=false) }}
{{ style("Cover Title", '<w:spacing w:before="2400" w:after="240"/>' ~ centre, 54, base="Title") }}
{{ style("Cover Text", centre, 24, "444444") }}
{{ style("Cover Logo", '<w:spacing w:before="600" w:after="240" ' ~ single ~ '/>', base="CoverText") }}
{{ style("Cover Institution", '<w:spacing w:before="360"/>', 30, "111111", base="CoverText") }}
{{ style("Cover Course", "", 30, base="CoverText") }}
{{ style("Cover Author", '<w:spacing w:before="2400"/>', 30, "111111", base="CoverText") }}

{{ style("heading 1", keep ~ '<w:numPr><w:numId w:val="1"/></w:numPr><w:pBdr><w:bottom w:val="single" w:sz="4" w:space="2" w:color="B9C2DA"/></w:pBdr><w:spacing w:before="320" ' ~ single ~ '/><w:outlineLvl w:val="0"/>', 27, "17306E", true, next="Normal", own=false) }}
{{ style("heading 2", keep ~ '<w:spacing w:before="200" w:after="60"/><w:outlineLvl w:val="1"/>', 22, "17306E", true, next="Normal", own=false) }}
{{ style("heading 3", keep ~ '<w:spacing w:before="160" w:after="60"/><w:outlineLvl w:val="2"/>', 20, "17306E", true, next="Normal", own=false) }}
{{ style("TOC Heading", keep ~ '<w:spacing w:before="280" w:after="80" ' ~ single ~ '/>', 27, "17306E", true, next="Normal", own=false) }}
{{ style("toc 1", '<w:tabs><w:tab w:val="left" w:pos="400"/><w:tab w:val="right" w:pos="' ~ width ~ '"/></w:tabs><w:spacing w:after="30"/>', next="Normal", own=false) }}
{{ style("header", '<w:tabs><w:tab w:val="right" w:pos="' ~ width ~ '"/></w:tabs><w:spacing w:after="0"/>', 16, "666666", own=false) }}
{{ style("footer", '<w:spacing w:after="0"/>' ~ centre, 17, "444444", own=false) }}

{{ style("List Paragraph", '<w:spacing w:after="70"/>', own=false) }}
{{ style("Quote", '<w:pBdr><w:left w:val="single" w:sz="16" w:space="7" w:color="C4C4C4"/></w:pBdr><w:ind w:left="180"/>', 0, "444444", own=false) }}
{{ style("Code Block", '<w:shd w:val="clear" w:color="auto" w:fill="F6F6F6"/><w:spacing ' ~ single ~ '/>', 18) }}
{{ style("Equation", '<w:spacing w:after="80"/><w:ind w:left="540" w:hanging="300"/>', 18) }}
{{ style("Rule", '<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="1" w:color="8C8C8C"/></w:pBdr>', 4) }}
{{ style("Fact", '<w:tabs><w:tab w:val="left" w:pos="' ~ term ~ '"/></w:tabs><w:spacing w:after="0"/><w:ind w:left="' ~ term ~ '" w:hanging="' ~ term ~ '"/>') }}
{{ style("Figure", '<w:keepNext/><w:spacing w:before="60" w:after="80" ' ~ single ~ '/>' ~ centre) }}
{{ style("caption", '<w:keepLines/><w:spacing w:after="220" w:line="264" w:lineRule="auto"/>', 17, "444444", next="Normal", own=false) }}
{{ style("Remark", '<w:keepLines/><w:spacing w:before="80" w:after="180" w:line="264" w:lineRule="auto"/>', 17, "444444") }}
{{ style("After Table", '<w:spacing w:after="0" w:line="220" w:lineRule="exact"/>', 8, next="Normal") }}

{% for box, fill, bar in (("Methods", "F3F5FA", "17306E"), ("Explanation", "FBFAF1", "C9B458")) %}
{% set look = '<w:pBdr><w:left w:val="single" w:sz="16" w:space="8" w:color="' ~ bar ~ '"/></w:pBdr><w:shd w:val="clear" w:color="auto" w:fill="' ~ fill ~ '"/>' %}
{{ style(box, look ~ '<w:spacing w:after="80"/><w:ind w:left="200"/>', 18) }}
{{ style(box ~ " Heading", look ~ '<w:spacing w:after="0" w:line="320" w:lineRule="auto"/><w:ind w:left="200"/>', 19, base="Heading2", next=box) }}
{{ style(box ~ " Fact", '<w:tabs><w:tab w:val="left" w:pos="' ~ term ~ '"/></w:tabs><w:spacing w:after="0"/><w:ind w:left="' ~ term ~ '" w:hanging="' ~ (term - 200) ~ '"/>', base=box) }}
{% endfor %}
{{ style("Formula", keep ~ centre, base="Explanation") }}

{% for variant, size in (("", 18), (" Small", 16), (" Tiny", 14)) %}
{% set text = "TableText" ~ variant | trim %}
{{ style("Table Text" ~ variant, '<w:spacing w:before="20" w:after="20" ' ~ single ~ '/>', size) }}
{{ style("Table Number" ~ variant, '<w:jc w:val="right"/>', base=text) }}
{{ style("Table Heading" ~ variant, centre, base=text) }}
{{ style("Table Title" ~ variant, '<w:spacing w:before="50" w:after="50" ' ~ single ~ '/>', size, "111111", base="Caption") }}
{% endfor %}

<w:style w:type="character" w:customStyle="1" w:styleId="Marked"><w:name w:val="Marked"/><w:qFormat/><w:rPr><w:b/><w:color w:val="D01C1C"/></w:rPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="Faint"><w:name w:val="Faint"/><w:rPr><w:color w:val="555555"/></w:rPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="Small"><w:name w:val="Small"/><w:rPr><w:color w:val="444444"/><w:sz w:val="16"/></w:rPr></w:style>
<w:style w:type="character" w:customStyle="1" w:styleId="Code"><w:name w:val="Code"/><w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New" w:cs="Courier New"/><w:noProof/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Strong"><w:name w:val="Strong"/><w:qFormat/><w:rPr><w:b/></w:rPr></w:style>
<w:style w:type="character" w:styleId="Hyperlink"><w:name w:val="Hyperlink"/><w:rPr><w:color w:val="1440C8"/><w:u w:val="single"/></w:rPr></w:style>

<w:style w:type="table" w:customStyle="1" w:styleId="Sheet"><w:name w:val="Sheet"/><w:basedOn w:val="TableNormal"/>
<w:tblPr>
<w:tblBorders>
{% for side in ("top", "left", "bottom", "right", "insideH", "insideV") %}
<w:{{ side }} w:val="single" w:sz="4" w:space="0" w:color="{{ 'B4B4B4' if 'inside' in side else '8C8C8C' }}"/>
{% endfor %}
</w:tblBorders>
<w:tblCellMar><w:left w:w="55" w:type="dxa"/><w:right w:w="55" w:type="dxa"/></w:tblCellMar>
</w:tblPr>
</w:style>
</w:styles>
