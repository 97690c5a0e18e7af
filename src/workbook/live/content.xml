<?xml version="1.0" encoding="UTF-8"?>
<office:document-content office:version="1.2"
 xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
 xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"
 xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2"
 xmlns:xlink="http://www.w3.org/1999/xlink">
<office:automatic-styles>
 <style:style style:name="shown" style:family="table" style:master-page-name="Default"><style:table-properties table:display="true"/></style:style>
 <style:style style:name="hidden" style:family="table"><style:table-properties table:display="false"/></style:style>
 <style:style style:name="file" style:family="table-column"><style:table-column-properties style:column-width="16.6mm"/></style:style>
 <style:style style:name="side" style:family="table-column"><style:table-column-properties style:column-width="7mm"/></style:style>
 <style:style style:name="panel" style:family="table-column"><style:table-column-properties style:column-width="143mm"/></style:style>
 <style:style style:name="badge" style:family="table-column"><style:table-column-properties style:column-width="38mm"/></style:style>
 <style:style style:name="rank" style:family="table-row"><style:table-row-properties style:row-height="16mm" style:use-optimal-row-height="false"/></style:style>
 <style:style style:name="margin" style:family="table-row"><style:table-row-properties style:row-height="6.2mm" style:use-optimal-row-height="false"/></style:style>
 <style:style style:name="label" style:family="table-cell" style:parent-style-name="Centred">
  <style:text-properties fo:color="#{faint_ink:06x}" fo:font-size="11pt"/>
 </style:style>
 <style:style style:name="light" style:family="table-cell" style:parent-style-name="Square">
  <style:table-cell-properties fo:background-color="#{light:06x}"/><style:text-properties fo:color="#{ink:06x}"/>
{light_rules} </style:style>
 <style:style style:name="dark" style:family="table-cell" style:parent-style-name="Square">
  <style:table-cell-properties fo:background-color="#{dark:06x}"/><style:text-properties fo:color="#{ink:06x}"/>
{dark_rules} </style:style>
 <style:style style:name="notice" style:family="table-cell" style:parent-style-name="Centred">
  <style:text-properties fo:font-size="14pt" fo:font-weight="bold"/>
  <style:map style:condition="of:is-true-formula(LEN([.K1]))" style:apply-style-name="Alarm" style:base-cell-address="Board.K1"/>
 </style:style>
 <style:style style:name="players" style:family="table-cell" style:parent-style-name="Line">
  <style:text-properties fo:font-size="20pt"/>
 </style:style>
 <style:style style:name="variant" style:family="table-cell" style:parent-style-name="Centred">
  <style:text-properties fo:color="#{faint_ink:06x}" fo:font-size="17pt"/>
 </style:style>
 <style:style style:name="status" style:family="table-cell" style:parent-style-name="Line">
  <style:text-properties fo:font-size="26pt" fo:font-weight="bold"/>
 </style:style>
 <style:style style:name="line" style:family="table-cell" style:parent-style-name="Centred">
  <style:text-properties fo:font-size="20pt"/>
  <style:map style:condition="of:is-true-formula(LEN([.L3]))" style:apply-style-name="Badge" style:base-cell-address="Board.L3"/>
 </style:style>
 <style:style style:name="moves" style:family="table-cell" style:parent-style-name="Paragraph">
  <style:table-cell-properties style:vertical-align="middle"/><style:text-properties fo:font-size="20pt"/>
 </style:style>
 <style:style style:name="note" style:family="table-cell" style:parent-style-name="Paragraph">
  <style:text-properties fo:font-size="17pt" fo:color="#1f3f7a"/>
 </style:style>
</office:automatic-styles>
<office:body><office:spreadsheet>
<table:table table:name="Board" table:style-name="shown" table:protected="true">
<table:table-column table:style-name="side"/>
<table:table-column table:style-name="file" table:number-columns-repeated="8"/>
<table:table-column table:style-name="side"/>
<table:table-column table:style-name="panel"/>
<table:table-column table:style-name="badge"/>
{board}</table:table>
<table:table table:name="Link" table:style-name="hidden">
<table:table-column table:style-name="side"/>
{link}</table:table>
<table:table table:name="Panel" table:style-name="hidden">
<table:table-column table:style-name="side"/>
{panel}</table:table>
<table:table table:name="Work" table:style-name="hidden">
<table:table-column table:style-name="side" table:number-columns-repeated="8"/>
{work}</table:table>
</office:spreadsheet></office:body>
</office:document-content>
