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
  <style:text-properties fo:font-family="'DejaVu Sans'" fo:font-size="39pt"
   style:font-size-asian="39pt" style:font-size-complex="39pt"/>
 </style:style>
 <style:style style:name="Line" style:family="table-cell" style:parent-style-name="Default">
  <style:table-cell-properties style:vertical-align="middle" style:shrink-to-fit="true" fo:padding-left="3mm"/>
 </style:style>
 <style:style style:name="Paragraph" style:family="table-cell" style:parent-style-name="Default">
  <style:table-cell-properties style:vertical-align="top" fo:wrap-option="wrap" fo:padding-left="3mm"/>
 </style:style>
 <style:style style:name="MovedLight" style:family="table-cell"><style:table-cell-properties fo:background-color="#f5ea78"/></style:style>
 <style:style style:name="MovedDark" style:family="table-cell"><style:table-cell-properties fo:background-color="#d6c447"/></style:style>
 <style:style style:name="Check" style:family="table-cell"><style:table-cell-properties fo:background-color="#ee6a5c"/></style:style>
 <style:style style:name="MarkG" style:family="table-cell"><style:table-cell-properties fo:background-color="#7fc97a"/></style:style>
 <style:style style:name="MarkR" style:family="table-cell"><style:table-cell-properties fo:background-color="#f08f86"/></style:style>
 <style:style style:name="MarkY" style:family="table-cell"><style:table-cell-properties fo:background-color="#ffb52e"/></style:style>
 <style:style style:name="MarkB" style:family="table-cell"><style:table-cell-properties fo:background-color="#86b4f0"/></style:style>
 <style:style style:name="Hole" style:family="table-cell"><style:table-cell-properties fo:background-color="#1a1612"/><style:text-properties fo:color="#ffffff"/></style:style>
 <style:style style:name="Lettering" style:family="table-cell"><style:table-cell-properties fo:background-color="#ffffff"/><style:text-properties fo:color="#b3261e"/></style:style>
 <style:style style:name="Alarm" style:family="table-cell"><style:table-cell-properties fo:background-color="#b3261e"/><style:text-properties fo:color="#ffffff"/></style:style>
 <style:style style:name="Badge" style:family="table-cell"><style:table-cell-properties fo:background-color="#1f4fb0"/><style:text-properties fo:color="#ffffff"/></style:style>
</office:styles>
<office:automatic-styles>
 <style:page-layout style:name="page">
  <style:page-layout-properties fo:page-width="297mm" fo:page-height="210mm" style:print-orientation="landscape" style:table-centering="horizontal" style:scale-to-pages="1"/>
 </style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Default" style:page-layout-name="page"/></office:master-styles>
</office:document-styles>
