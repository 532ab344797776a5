// Paints the marks of game/drawing/marks.py on a canvas.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Place */
/** @typedef {[number, number, number]} Colour */
/** @typedef {[string, ...any[]]} Mark */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {{marks: Mark[], reach: number, stain: number | null}} Figure */
/** @typedef {{width: number, height: number, rgba: string, crisp: boolean}} Bitmap */

const INKED = 0.6;
const LETTERING = 100; // text is set at this size and scaled, since browsers round small sizes
const MOST_SPRITES = 500;

/** @type {Map<number, Figure | Bitmap>} */
const arts = new Map();
/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** @param {Colour} colour */
const css = (colour, opacity = 1) => `rgba(${colour},${opacity})`;

/** @param {string} base64 */
function bytesOf(base64) {
  const letters = atob(base64);
  return new Uint8ClampedArray(letters.length).map((_, place) => letters.charCodeAt(place));
}

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {Pen} */ (canvas.getContext("2d"));

/** Return the canvas that is kept under a key, which is painted the first time that it is wanted.
 * @param {string} key @param {number} width @param {number} height @param {(pen: Pen) => void} paintIt */
function spriteFor(key, width, height, paintIt) {
  let sprite = sprites.get(key);
  if (!sprite) {
    if (sprites.size > MOST_SPRITES) sprites.clear();
    sprite = Object.assign(document.createElement("canvas"), { width, height });
    paintIt(penOf(sprite));
    sprites.set(key, sprite);
  }
  return sprite;
}

/** Paint art with its middle at (0, 0).
 * @param {Pen} pen @param {number} number @param {number} radius */
function paintArt(pen, number, radius) {
  const art = /** @type {Figure | Bitmap} */ (arts.get(number));
  if ("rgba" in art) {
    const pixels = () => new ImageData(bytesOf(art.rgba), art.width);
    const sprite = spriteFor(`${number}`, art.width, art.height, (own) => own.putImageData(pixels(), 0, 0));
    pen.imageSmoothingEnabled = !art.crisp;
    pen.drawImage(sprite, -radius, -radius, 2 * radius, 2 * radius);
    return;
  }
  const { a, b } = pen.getTransform();
  const unit = Math.ceil(1.5 * radius * Math.hypot(a, b)) || 1;
  const half = Math.ceil(art.reach * unit);
  const sprite = spriteFor(`${number} ${unit}`, 2 * half, 2 * half, (own) => {
    own.setTransform(unit, 0, 0, unit, half, half);
    paintMarks(own, art.marks);
    own.globalCompositeOperation = "source-atop";
    if (art.stain !== null) paintArt(own, art.stain, art.reach);
  });
  const reach = (half / unit) * radius;
  pen.drawImage(sprite, -reach, -reach, 2 * reach, 2 * reach);
}

/** Fill the path, or with a width stroke it.
 * @param {Pen} pen @param {Colour} colour @param {number} width */
function ink(pen, colour, width) {
  pen.fillStyle = pen.strokeStyle = css(colour);
  pen.lineWidth = width;
  if (width) pen.stroke();
  else pen.fill();
}

/** @param {Pen} pen @param {Point[]} points */
function trace(pen, points) {
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
}

/** @type {Record<string, (pen: Pen, ...fields: any[]) => void>} */
const painters = {
  clip(pen, /** @type {Place} */ place) {
    pen.restore();
    pen.save();
    pen.beginPath();
    pen.rect(...place);
    pen.clip();
  },
  box(pen, [x, y, width, height], fill, edge, radius) {
    const inset = edge ? 0.5 : 0;
    pen.beginPath();
    pen.roundRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, radius);
    if (fill) ink(pen, fill, 0);
    if (edge) ink(pen, edge, 1);
  },
  path(pen, points, colour, width, closed) {
    trace(pen, points);
    if (closed) pen.closePath();
    ink(pen, colour, width);
  },
  dashes(pen, start, end, count, colour, width) {
    const step = Math.hypot(end[0] - start[0], end[1] - start[1]) / count;
    pen.setLineDash([step * INKED, step * (1 - INKED)]);
    trace(pen, [start, end]);
    ink(pen, colour, width);
    pen.setLineDash([]);
  },
  polygon(pen, points, colour) {
    trace(pen, points);
    ink(pen, colour, 0);
  },
  circle(pen, [x, y], radius, colour, width) {
    pen.beginPath();
    pen.arc(x, y, Math.max(0, radius - width / 2), 0, 2 * Math.PI);
    ink(pen, colour, width);
  },
  text(pen, text, [x, y], width, size, face, colour, rightToLeft) {
    pen.save();
    pen.font = `${face === "bold" ? 700 : 400} ${LETTERING}px ${face === "mono" ? "monospace" : "Sideslip, sans-serif"}`;
    pen.fillStyle = css(colour);
    pen.direction = rightToLeft ? "rtl" : "ltr";
    pen.textAlign = "left";
    pen.translate(x, y);
    pen.scale(size / LETTERING, size / LETTERING);
    pen.fillText(text, 0, 0, (width * LETTERING * 1.02) / size);
    pen.restore();
  },
  stamp(pen, art, radius, points, degrees) {
    for (const [x, y] of points) {
      pen.save();
      pen.translate(x, y);
      pen.rotate((degrees * Math.PI) / 180);
      paintArt(pen, art, radius);
      pen.restore();
    }
  },
  backdrop(pen, art, [x, y, width, height]) {
    pen.save();
    pen.transform(width / 2, 0, 0, height / 2, x + width / 2, y + height / 2);
    paintArt(pen, art, 1);
    pen.restore();
  },
  grid(pen, [left, top, width, height], pitch, [throughX, throughY], colour) {
    const side = pitch / Math.sqrt(3);
    const density = pen.getTransform().a;
    const size = [3 * side + 2, height + 2 * pitch].map((length) => Math.ceil(length * density));
    const strip = spriteFor(`grid ${pitch} ${size} ${colour}`, size[0], size[1], (own) => {
      own.scale(density, density);
      for (let y = 0; y < height + 3 * pitch; y += pitch) {
        const [above, below] = [y - pitch / 2, y + pitch / 2];
        own.moveTo(0, below);
        for (const [x, down] of [
          [0.5, below],
          [1, y],
          [2, y],
          [2.5, below],
          [3, below],
        ])
          own.lineTo(x * side, down);
        for (const [inner, outer] of [
          [1, 0.5],
          [2, 2.5],
        ]) {
          own.moveTo(inner * side, y);
          own.lineTo(outer * side, above);
        }
      }
      ink(own, colour, 1);
    });
    const firstY = throughY - Math.ceil((throughY - top) / pitch) * pitch;
    for (let x = throughX - Math.ceil((throughX - left) / (3 * side)) * 3 * side; x < left + width; x += 3 * side) {
      pen.drawImage(strip, x, firstY, size[0] / density, size[1] / density);
    }
  },
  veil(pen, colour, opacity) {
    pen.fillStyle = css(colour, opacity);
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  },
};

/** @param {Pen} pen @param {Mark[]} marks */
function paintMarks(pen, marks) {
  pen.lineJoin = "round";
  pen.save();
  for (const [name, ...fields] of marks) painters[name](pen, ...fields);
  pen.restore();
}
