<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stone tiles" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <tile id="0" type="Floor"/>
 <tile id="1" type="Wall"/>
</tileset>
