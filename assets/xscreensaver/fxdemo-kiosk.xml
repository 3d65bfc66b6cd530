<?xml version="1.0" encoding="UTF-8"?>
<screensaver name="fxdemo-kiosk" _label="Fading Pictures">
  <command arg="--root"/>
  <file id="pictures" _label="Folder or playlist" arg="--pictures %"/>
  <number id="seconds" type="spinbutton" arg="--seconds %" _label="Seconds a picture" low="1" high="600" default="8"/>
  <boolean id="shuffle" _label="Shuffle" arg-set="--shuffle"/>
  <boolean id="drift" _label="Drift" arg-set="--zoom 1.15"/>
  <boolean id="caption" _label="Captions" arg-set="--caption"/>
  <boolean id="clock" _label="Clock" arg-set="--clock"/>
  <_description>
Fades from picture to picture, through wipes, irises, ink and clouds. With no
folder chosen, it plays your Pictures folder.
  </_description>
</screensaver>
