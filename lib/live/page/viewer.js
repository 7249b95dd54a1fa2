// The picture on the stage: its zoom and its place. Places are {x, y} from the stage's top left.
import {byId, clamp, onKeys, setText} from "./dom.js";

const MARGIN = 20;
const SCALES = [ 0.01, 128 ];

const stage = byId("stage");
const canvas = byId("picture");
let view = {scale : 1, x : 0, y : 0};
let isFitted = true;

export const middle = () => ({x : stage.clientWidth / 2, y : stage.clientHeight / 2});
export const viewScale = () => view.scale;

function layOut() {
    if (isFitted) {
        const room = Math.min((stage.clientWidth - 2 * MARGIN) / canvas.width,
                              (stage.clientHeight - 2 * MARGIN) / canvas.height);
        const scale = Math.max(room, SCALES[0]);
        view = {scale, x : middle().x - canvas.width * scale / 2, y : middle().y - canvas.height * scale / 2};
    }
    Object.assign(byId("frame").style, {
        left : `${Math.round(view.x)}px`,
        top : `${Math.round(view.y)}px`,
        width : `${canvas.width * view.scale}px`,
        height : `${canvas.height * view.scale}px`,
    });
    byId("frame").classList.toggle("magnified", view.scale >= 2);
    setText("zoom-one", `${Math.round(view.scale * 100)}%`);
    stage.dispatchEvent(new Event("layout"));
}

export function moveView(x, y) {
    view = {scale : view.scale, x : view.x + x, y : view.y + y};
    isFitted = false;
    layOut();
}

export function zoomView(factor, around = middle()) {
    const scale = clamp(view.scale * factor, SCALES);
    const growth = scale / view.scale - 1;
    view.scale = scale;
    moveView((view.x - around.x) * growth, (view.y - around.y) * growth);
}

function fit() {
    isFitted = true;
    layOut();
}

// [x, y] in fractions of the picture's width and height.
export function fractionAt(place) {
    return [
        (place.x - Math.round(view.x)) / (canvas.width * view.scale),
        (place.y - Math.round(view.y)) / (canvas.height * view.scale),
    ];
}

// [x, y], or null off the picture.
export function pixelAt(place) {
    const [x, y] = fractionAt(place);
    const isOnPicture = !byId("frame").hidden && x >= 0 && y >= 0 && x < 1 && y < 1;
    return isOnPicture ? [ Math.floor(x * canvas.width), Math.floor(y * canvas.height) ] : null;
}

// The middle of the pixel at a place.
export function snapped(place) {
    const snap = (at, edge) => edge + (Math.floor((at - edge) / view.scale) + 0.5) * view.scale;
    return {x : snap(place.x, Math.round(view.x)), y : snap(place.y, Math.round(view.y))};
}

const zoomIn = () => zoomView(2);
const zoomOut = () => zoomView(0.5);
const actualSize = () => zoomView(1 / view.scale);
byId("zoom-in").onclick = zoomIn;
byId("zoom-out").onclick = zoomOut;
byId("zoom-one").onclick = actualSize;
byId("zoom-fit").onclick = fit;
onKeys({"+" : zoomIn, "=" : zoomIn, "-" : zoomOut, "1" : actualSize, "0" : fit});
new ResizeObserver(layOut).observe(stage);

export function showPicture(bitmap) {
    const hasNewSize =
        byId("frame").hidden || canvas.width !== bitmap.width || canvas.height !== bitmap.height;
    if (hasNewSize) Object.assign(canvas, {width : bitmap.width, height : bitmap.height});
    const context = canvas.getContext("2d");
    context.globalCompositeOperation = "copy";
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    byId("frame").hidden = false;
    if (hasNewSize) fit();
}
