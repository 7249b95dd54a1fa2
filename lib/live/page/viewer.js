// The picture: zoom, panning, the values under the pointer, and the kernel's mouse.
import {byId, onKeys, setText} from "./dom.js";
import {order, pixelValues} from "./link.js";

const MARGIN = 20;
const MIN_SCALE = 0.01;
const MAX_SCALE = 128;

const stage = byId("stage");
const canvas = byId("picture");
let view = {scale : 1, x : 0, y : 0};
let isFitted = true;
let takesMouse = false;
let pointer = null; // on the stage
let drag = null;    // "mouse" or "pan"
let mouse = [];
let isProbing = false;
let needsProbe = false;

function centred(scale) {
    return {
        scale,
        x : (stage.clientWidth - canvas.width * scale) / 2,
        y : (stage.clientHeight - canvas.height * scale) / 2
    };
}

function layOut() {
    const room = Math.min((stage.clientWidth - 2 * MARGIN) / canvas.width,
                          (stage.clientHeight - 2 * MARGIN) / canvas.height);
    if (isFitted) view = centred(Math.max(room, MIN_SCALE));
    Object.assign(canvas.style, {
        left : `${Math.round(view.x)}px`,
        top : `${Math.round(view.y)}px`,
        width : `${canvas.width * view.scale}px`,
        height : `${canvas.height * view.scale}px`,
    });
    canvas.classList.toggle("magnified", view.scale >= 2);
    setText("zoom-one", `${Math.round(view.scale * 100)}%`);
    probe();
}

function zoom(factor, around = {
    x : stage.clientWidth / 2,
    y : stage.clientHeight / 2
}) {
    const scale = Math.min(Math.max(view.scale * factor, MIN_SCALE), MAX_SCALE);
    const ratio = scale / view.scale;
    view = {scale, x : around.x - (around.x - view.x) * ratio, y : around.y - (around.y - view.y) * ratio};
    isFitted = false;
    layOut();
}

function fit() {
    isFitted = true;
    layOut();
}

function pixelAtPointer() {
    if (!pointer || canvas.hidden) return null;
    const x = Math.floor((pointer.x - Math.round(view.x)) / view.scale);
    const y = Math.floor((pointer.y - Math.round(view.y)) / view.scale);
    return x >= 0 && y >= 0 && x < canvas.width && y < canvas.height ? [ x, y ] : null;
}

async function probe() {
    needsProbe = true;
    if (isProbing) return;
    isProbing = true;
    while (needsProbe) {
        needsProbe = false;
        const pixel = pixelAtPointer();
        const values = pixel ? await pixelValues(...pixel).catch(() => null) : null;
        byId("pixel").hidden = !values;
        if (!values) continue;
        const names = values.length === 1 ? "Y" : "RGBA";
        setText("pixel",
                [ pixel.join(","), ...values.map((value, i) => `${names[i]} ${value}`) ].join("   "));
    }
    isProbing = false;
}

function sendMouse(isDown) {
    mouse = pixelAtPointer() || mouse;
    order({set : {mouse : [...mouse, Number(isDown), 0 ]}});
}

function track(event) {
    const box = stage.getBoundingClientRect();
    const before = pointer;
    pointer = {x : event.clientX - box.left, y : event.clientY - box.top};
    return before || pointer;
}

stage.addEventListener("pointerdown", event => {
    if (event.button > 1) return;
    track(event);
    drag = takesMouse && event.button === 0 && !event.shiftKey && pixelAtPointer() ? "mouse" : "pan";
    stage.setPointerCapture(event.pointerId);
    if (drag === "mouse") sendMouse(true);
});
stage.addEventListener("pointermove", event => {
    const before = track(event);
    if (drag === "mouse") sendMouse(true);
    if (drag === "pan") {
        view.x += pointer.x - before.x;
        view.y += pointer.y - before.y;
        isFitted = false;
    }
    layOut();
});
stage.addEventListener("lostpointercapture", () => {
    if (drag === "mouse") sendMouse(false);
    drag = null;
});
stage.addEventListener("pointerleave", () => {
    pointer = null;
    probe();
});
stage.addEventListener("wheel", event => {
    event.preventDefault();
    track(event);
    zoom(2 ** (-event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 300 : 9)), pointer);
}, {passive : false});
new ResizeObserver(layOut).observe(stage);

const zoomIn = () => zoom(2);
const zoomOut = () => zoom(0.5);
const actualSize = () => zoom(1 / view.scale);
byId("zoom-in").onclick = zoomIn;
byId("zoom-out").onclick = zoomOut;
byId("zoom-one").onclick = actualSize;
byId("zoom-fit").onclick = fit;
onKeys({"+" : zoomIn, "=" : zoomIn, "-" : zoomOut, "1" : actualSize, "0" : fit});

export async function showPicture(state, png) {
    takesMouse = state.mouse;
    byId("mouse-hint").hidden = !takesMouse;
    if (!png) return;
    const bitmap = await createImageBitmap(png, {colorSpaceConversion : "none"});
    if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
        Object.assign(canvas, {width : bitmap.width, height : bitmap.height});
        isFitted = true;
    }
    const context = canvas.getContext("2d");
    context.globalCompositeOperation = "copy";
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    canvas.hidden = false;
    layOut();
}
