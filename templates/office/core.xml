<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>{{ document.title }}</dc:title>
<dc:creator>{{ document.options.author or "" }}</dc:creator>
<dc:description>statreport {{ version }}</dc:description>
<dc:language>{{ language }}</dc:language>
</cp:coreProperties>
