// The floats of the pixel under the pointer.
import {byId, setText} from "./dom.js";
import {request, textOf} from "./link.js";
import {pixelAt} from "./viewer.js";

let place = null;
let isOfBuffer = false;
let isAsking = false;
let isStale = false;

async function describePixel(x, y) {
    const values = textOf(await request(`pixel?x=${x}&y=${y}`)).trim().split(" ");
    const names = isOfBuffer ? "xyzw" : values.length === 1 ? "Y" : "RGBA";
    return [ `${x},${y}`, ...values.map((value, i) => `${names[i]}\u00a0${value}`) ].join("   ");
}

async function refresh() {
    isStale = true;
    if (isAsking) return;
    isAsking = true;
    while (isStale) {
        isStale = false;
        const pixel = place && pixelAt(place);
        setText("pixel", pixel ? await describePixel(...pixel).catch(() => "") : "");
    }
    isAsking = false;
}

byId("stage").addEventListener("layout", refresh);

// Null for none.
export function readAt(newPlace) {
    place = newPlace;
    refresh();
}

export function showReadout(picture) {
    isOfBuffer = picture.buffer !== "";
    refresh();
}
