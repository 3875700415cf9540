<session sessioncode="9"><general><gametype>Holdem NL</gametype><tablename>Fish & Chips, 77</tablename>
<nickname>Hero</nickname><tournamentname>Fish & Chips</tournamentname></general>
<game gamecode="501"><general><startdate>09-Mar-2024 21:05:07</startdate><players>
<player seat="1" name="Ann" chips="1.000" dealer="0" win="3.125"/>
<player name="Hero" seat="3" chips="3.000" dealer="1" win="3.500"/>
<player seat="5" name="Cy" chips="5.000" dealer="0" win="0"/>
<player seat="10" name="Di" chips="2.500" dealer="0" win="0"/>
</players></general>
<round no="0">
<action no="1" player="Ann" type="15" sum="25"/><action no="2" player="Hero" type="15" sum="25"/>
<action no="3" player="Cy" type="15" sum="25"/><action no="4" player="Di" type="15" sum="25"/>
<action no="6" player="Di" type="2" sum="200"/><action no="5" player="Cy" type="1" sum="100"/>
</round>
<round no="1">
<cards type="Pocket" player="Di">CQ DQ</cards><action no="10" player="Di" type="3" sum="775"/>
<cards type="Pocket" player="Ann">HK DK</cards><action no="7" player="Ann" type="23" sum="975"/>
<cards type="Pocket" player="Hero">HA DA</cards><action no="8" player="Hero" type="3" sum="975"/>
<cards type="Pocket" player="Cy">X X</cards><action no="9" player="Cy" type="0" sum="0"/>
</round>
<round no="2"><cards type="Flop">SK D7 C2</cards>
<action no="11" player="Di" type="4" sum="0"/><action no="13" player="Di" type="7" sum="1.500"/>
<action no="12" player="Hero" type="5" sum="2.000"/>
</round>
<round no="3"><cards type="Turn">H10</cards></round>
<round no="4"><cards type="River">S4</cards></round>
</game></session>
