<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="fxdemo-tunnel" _label="Dot Tunnel">
  <command arg="--root"/>
  <select id="palette">
    <option id="grey" _label="Grey"/>
    <option id="fire" _label="Fire" arg-set="--palette fire"/>
    <option id="ice" _label="Ice" arg-set="--palette ice"/>
    <option id="phosphor" _label="Phosphor" arg-set="--palette phosphor"/>
    <option id="neon" _label="Neon" arg-set="--palette neon"/>
    <option id="sunset" _label="Sunset" arg-set="--palette sunset"/>
  </select>
  <number id="count" type="spinbutton" arg="--count %" _label="Tunnels" low="1" high="9" default="1"/>
  <boolean id="native" _label="Round dots at the screen's own resolution" arg-set="--native"/>
  <_description>
Flies down a swaying tunnel of dots, as a DOS demo drew it on a VGA screen.
  </_description>
</screensaver>
