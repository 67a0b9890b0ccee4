<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">
<bookViews><workbookView windowWidth="24000" windowHeight="14000" tabRatio="800"/></bookViews>
<sheets>
{% for name, relation in sheets %}
<sheet name="{{ name }}" sheetId="{{ loop.index }}" r:id="{{ relation }}"/>
{% endfor %}
</sheets>
</workbook>
