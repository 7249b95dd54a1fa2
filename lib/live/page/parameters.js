// A slider, colour picker or switch for each parameter. A widget has `elements`, and `show(lanes)`.
import {byId, create} from "./dom.js";
import {isCurrent, order} from "./link.js";

const SLIDER_STEPS = 1000;
const LOGARITHMIC_RATIO = 200; // of a range's ends

let described = "";
let rows = [];
let changedNames = [];

const lanesOf = value => [value].flat().map(Number);
const clamp = (value, [ low, high ]) => Math.min(Math.max(value, low), high);

function typeLimits(parameter) {
    if (!parameter.integer) return [ -Infinity, Infinity ];
    const bits = {char : 8, short : 16, int : 32, long : 53}[parameter.type.replace(/^u|\d+$/g, "")];
    return parameter.type.startsWith("u") ? [ 0, 2 ** bits - 1 ]
                                          : [ -(2 ** (bits - 1)), 2 ** (bits - 1) - 1 ];
}

function limitsOf(parameter) {
    const limits = (parameter.range || [ -Infinity, Infinity ]).map(end => clamp(end, typeLimits(parameter)));
    return parameter.integer ? [ Math.ceil(limits[0]), Math.floor(limits[1]) ] : limits;
}

// Without a range the slider reaches twice the default; the field beside it takes any number.
function spanOf(parameter) {
    if (parameter.range) return limitsOf(parameter);
    const lanes = lanesOf(parameter.value).filter(Number.isFinite);
    const reach = Math.max(parameter.integer ? 10 : 0, ...lanes.map(lane => 2 * Math.abs(lane))) || 1;
    return [ lanes.some(lane => lane < 0) ? -reach : 0, reach ].map(end => clamp(end, limitsOf(parameter)));
}

// Between a slider's steps and values with no needless digits.
function scaleOf(parameter) {
    const [low, high] = spanOf(parameter);
    const isLogarithmic = low > 0 && high / low >= LOGARITHMIC_RATIO;
    const [warp, unwarp] = isLogarithmic ? [ Math.log, Math.exp ] : [ Number, Number ];
    const steps = parameter.integer && !isLogarithmic ? Math.min(high - low, SLIDER_STEPS) : SLIDER_STEPS;
    const step = (warp(high) - warp(low)) / steps || 1;
    const decimals = parameter.integer ? 0 : clamp(Math.ceil(-Math.log10(step)), [ 0, 100 ]);
    const round = value =>
        Number(isLogarithmic && !parameter.integer ? value.toPrecision(3) : value.toFixed(decimals));
    return {
        steps,
        toStep : value => (warp(clamp(value, [ low, high ])) - warp(low)) / step,
        toValue : at => clamp(round(unwarp(warp(low) + at * step)), [ low, high ]),
    };
}

function slider(parameter, lane, change) {
    const scale = scaleOf(parameter);
    const [min, max] = limitsOf(parameter);
    const ariaLabel = parameter.lanes > 1 ? `${parameter.name} ${lane}` : parameter.name;
    const bar = create("input", {type : "range", min : 0, max : scale.steps, ariaLabel});
    const field =
        create("input", {type : "number", min, max, step : parameter.integer ? 1 : "any", ariaLabel});
    bar.oninput = () => change({[lane] : scale.toValue(bar.valueAsNumber)});
    field.oninput = () => {
        if (field.value !== "" && field.validity.valid) change({[lane] : field.valueAsNumber});
    };
    const show = lanes => {
        if (scale.toValue(bar.valueAsNumber) !== lanes[lane]) bar.value = scale.toStep(lanes[lane]);
        if (document.activeElement !== field) field.value = lanes[lane];
        field.onblur = () => (field.value = lanes[lane]);
    };
    return {elements : [ bar, field ], show};
}

function colourPicker(parameter, change) {
    const full = parameter.integer ? 255 : 1;
    const input = create("input", {type : "color", ariaLabel : parameter.name});
    const level = hex => clamp(Number((parseInt(hex, 16) * full / 255).toFixed(6)), limitsOf(parameter));
    const digits = lane => clamp(Math.round(lane * 255 / full), [ 0, 255 ]).toString(16).padStart(2, "0");
    input.oninput = () => change(input.value.match(/\w\w/g).map(level));
    return {
        elements : [ input ],
        show : lanes => (input.value = `#${lanes.slice(0, 3).map(digits).join("")}`)
    };
}

// A uint holds a colour as its four bytes, red first.
function packedColourPicker(parameter, change) {
    const bytes = new Uint8Array(4);
    const word = new DataView(bytes.buffer);
    const picker = colourPicker({...parameter, range : null}, levels => {
        bytes.set(levels);
        change([ word.getUint32(0, true) ]);
    });
    const show = ([ packed ]) => {
        word.setUint32(0, packed, true);
        picker.show([...bytes ]);
    };
    return {elements : picker.elements, show};
}

function toggle(parameter, change) {
    const input = create("input", {type : "checkbox", role : "switch", ariaLabel : parameter.name});
    input.oninput = () => change([ Number(input.checked) ]);
    return {elements : [ input ], show : ([ value ]) => (input.checked = value !== 0)};
}

function isSwitch(parameter) {
    return parameter.lanes === 1 &&
           (parameter.switch || (parameter.integer && String(parameter.range) === "0,1"));
}

function widgetsFor(parameter, change) {
    const sliders = lanesOf(parameter.value).map((value, lane) => slider(parameter, lane, change));
    if (isSwitch(parameter)) return [ toggle(parameter, change) ];
    if (!parameter.color) return sliders;
    return [
        (parameter.lanes === 1 ? packedColourPicker : colourPicker)(parameter, change), ...sliders.slice(3)
    ];
}

function createRow(parameter) {
    let lanes = [];
    const widgets = widgetsFor(parameter, changes => {
        const value = Object.assign([...lanes ], changes);
        show(value);
        order({set : {[parameter.name] : parameter.lanes > 1 ? value : value[0]}});
    });
    const inputs = widgets.flatMap(widget => widget.elements);
    inputs[0].id = `parameter-${parameter.name}`;
    const label =
        create("label", {htmlFor : inputs[0].id}, parameter.name, create("small", {}, parameter.help || ""));
    const element = create("div", {className : "parameter"}, label, ...inputs);
    element.classList.toggle("inline", inputs[0].type !== "range");

    function show(changedValue) {
        const next = lanesOf(changedValue === undefined ? parameter.value : changedValue);
        element.classList.toggle("changed", changedValue !== undefined);
        if (String(next) === String(lanes)) return;
        lanes = next;
        widgets.forEach(widget => widget.show(lanes));
    }
    show();
    return {name : parameter.name, element, show};
}

byId("revert").onclick = () => order({set : Object.fromEntries(changedNames.map(name => [name, null]))});

export function showParameters(state) {
    const description = JSON.stringify(state.parameters);
    if (state.parameters && description !== described) {
        described = description;
        rows = state.parameters.map(createRow);
        byId("parameters").replaceChildren(...rows.map(row => row.element));
        byId("no-parameters").hidden = rows.length > 0;
    }
    const values = new Map(Object.entries(state.values));
    changedNames = [...values.keys() ];
    byId("revert").disabled = values.size === 0;
    if (isCurrent(state)) rows.forEach(row => row.show(values.get(row.name)));
}
