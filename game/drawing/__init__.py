"""The canvas, sprites, maps, tracks and charts: a picture in, marks out. It takes no input, and needs no display."""
