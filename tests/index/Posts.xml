<?xml version="1.0" encoding="utf-8"?>
<!-- Invented posts. An answer comes before its question, and one has a forbidden reference. -->
<posts>
  <row Id="2" PostTypeId="2" ParentId="1" CreationDate="2009-01-01T00:00:00.000" Score="3" OwnerUserId="8" Body="&lt;p&gt;Use &lt;code&gt;?:&lt;/code&gt;&#x0E;&lt;/p&gt;&#xA;&lt;pre&gt;&lt;code&gt;var m = a &amp;gt; b &amp;amp;&amp;amp; c ? a : b;&#xD;&#xA;&lt;/code&gt;&lt;/pre&gt;" />
  <row Id="1" PostTypeId="1" Score="0" Title="The larger of two numbers" Tags="&lt;math&gt;&lt;c#&gt;" Body="&lt;p&gt;Is &lt;code&gt;a &amp;lt; b&lt;/code&gt;?&lt;/p&gt;&lt;pre&gt;&lt;code&gt;broken(&lt;/code&gt;&lt;/pre&gt;&lt;p&gt;Café.&lt;/p&gt;" />
  <row Id="3" PostTypeId="2" ParentId="1" Score="9" OwnerDisplayName="Sample User" ContentLicense="CC BY-SA 4.0" Body="&lt;pre class=&quot;lang-py prettyprint-override&quot;&gt;&lt;code&gt;m = max(a, b)&#10;&lt;/code&gt;&lt;/pre&gt;" />
  <row Id="4" PostTypeId="2" ParentId="1" Score="2" Body="&lt;pre&gt;&lt;code&gt;low(score);&lt;/code&gt;&lt;/pre&gt;" />
  <row Id="5" PostTypeId="2" ParentId="1" Score="5" DeletionDate="2020-01-01T00:00:00.000" Body="&lt;pre&gt;&lt;code&gt;deleted();&lt;/code&gt;&lt;/pre&gt;" />
  <row Id="6" PostTypeId="2" ParentId="99" Score="5" Body="&lt;pre&gt;&lt;code&gt;orphan();&lt;/code&gt;&lt;/pre&gt;" />
  <row Id="7" PostTypeId="5" Score="5" Body="&lt;pre&gt;&lt;code&gt;wiki();&lt;/code&gt;&lt;/pre&gt;" />
</posts>
