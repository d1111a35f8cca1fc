<?xml version="1.0" encoding="UTF-8"?>
<!-- The umbrella problem, with the numbers of Poole and Mackworth's textbook. -->
<BIF VERSION="0.3">
<NETWORK>
  <NAME>umbrella</NAME>
  <VARIABLE TYPE="nature">
    <NAME>Weather</NAME> <OUTCOME>dry</OUTCOME> <OUTCOME>rain</OUTCOME>
  </VARIABLE>
  <VARIABLE TYPE="nature">
    <NAME>Forecast</NAME> <OUTCOME>sunny</OUTCOME> <OUTCOME>cloudy</OUTCOME> <OUTCOME>rainy</OUTCOME>
  </VARIABLE>
  <VARIABLE TYPE="decision">
    <NAME>Umbrella</NAME> <OUTCOME>take</OUTCOME> <OUTCOME>leave</OUTCOME>
  </VARIABLE>
  <VARIABLE TYPE="utility">
    <NAME>Comfort</NAME>
  </VARIABLE>
  <DEFINITION>
    <FOR>Weather</FOR> <TABLE>0.7 0.3</TABLE>
  </DEFINITION>
  <DEFINITION>
    <FOR>Forecast</FOR> <GIVEN>Weather</GIVEN> <TABLE>0.7 0.2 0.1   0.15 0.25 0.6</TABLE>
  </DEFINITION>
  <DEFINITION>
    <FOR>Umbrella</FOR> <GIVEN>Forecast</GIVEN>
  </DEFINITION>
  <DEFINITION>
    <FOR>Comfort</FOR> <GIVEN>Weather</GIVEN> <GIVEN>Umbrella</GIVEN> <TABLE>20 100   70 0</TABLE>
  </DEFINITION>
</NETWORK>
</BIF>
