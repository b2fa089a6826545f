<tileset name="tiles" tilewidth="2" tileheight="2" tilecount="4" columns="2" margin="0" spacing="0">
 <image source="tiles.png" width="4" height="4" trans="ff00ff"/>
 <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
</tileset>
