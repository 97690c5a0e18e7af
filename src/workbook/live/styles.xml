<?xml version="1.0" encoding="UTF-8"?>
<office:document-styles office:version="1.2"
 xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
 xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0">
<office:styles>
 <style:style style:name="Default" style:family="table-cell"/>
 <style:style style:name="Centred" style:family="table-cell" style:parent-style-name="Default">
  <style:table-cell-properties style:vertical-align="middle" style:text-align-source="fix"/>
  <style:paragraph-properties fo:text-align="center"/>
 </style:style>
 <style:style style:name="Square" style:family="table-cell" style:parent-style-name="Centred">
  <style:table-cell-properties style:cell-protect="protected formula-hidden"/>
  <style:text-properties fo:font-family="'DejaVu Sans'" fo:font-size="38pt"
   style:font-size-asian="38pt" style:font-size-complex="38pt"/>
 </style:style>
</office:styles>
<office:automatic-styles>
 <style:page-layout style:name="page">
  <style:page-layout-properties style:table-centering="horizontal" style:scale-to-pages="1"/>
 </style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Default" style:page-layout-name="page"/></office:master-styles>
</office:document-styles>
