// The controls for each kind of parameter. A widget has `elements`, and `show(lanes)`. Its `row` has
// `change(lanes)`, which takes an object or an array of the lanes that have changed, and `complain(text)`.
import {clamp, create, setChoices} from "./dom.js";
import {lanesOf, limitsOf, readEntry, scaleOf, spanOf} from "./numbers.js";

const MIN_FIELD_LETTERS = 7;

function laneName(parameter, lane) {
    if (parameter.lanes === 1) return "";
    return parameter.lanes > 4 ? `s${lane.toString(16)}` : (parameter.color ? "rgba" : "xyzw")[lane];
}

const spokenName = (parameter, lane) => `${parameter.name} ${laneName(parameter, lane)}`.trim();

// It applies an entry when that is complete: on Enter, or on leaving the field.
function numberField(parameter, lane, row) {
    const input = create(
        "input",
        {type : "text", spellcheck : false, autocomplete : "off", ariaLabel : spokenName(parameter, lane)});
    let shown = "";
    let isEdited = false;
    const restore = () => {
        isEdited = false;
        input.value = shown;
        input.classList.remove("invalid");
        // It only grows, so that the slider beside it keeps its length under the hand.
        input.size = Math.max(input.size, shown.length);
    };
    const apply = () => {
        if (!isEdited) return;
        const {value, problem} = readEntry(parameter, input.value);
        restore();
        if (problem)
            row.complain(`${problem} The value stays ${shown}.`);
        else
            row.change({[lane] : value});
    };
    input.size = MIN_FIELD_LETTERS;
    input.oninput = () => {
        isEdited = true;
        input.classList.toggle("invalid", "problem" in readEntry(parameter, input.value));
    };
    input.onblur = apply;
    input.onkeydown = event => {
        if (event.key === "Enter") apply();
        if (event.key === "Escape") restore();
    };
    const show = lanes => {
        shown = String(lanes[lane]);
        if (!isEdited) restore();
    };
    return {elements : [ input ], show};
}

function slider(parameter, lane, row) {
    const scale = scaleOf(parameter);
    const bar = create("input",
                       {type : "range", min : 0, max : scale.steps, ariaLabel : spokenName(parameter, lane)});
    const field = numberField(parameter, lane, row);
    bar.oninput = () => row.change({[lane] : scale.toValue(bar.valueAsNumber)});
    const show = lanes => {
        if (scale.toValue(bar.valueAsNumber) !== lanes[lane]) bar.value = scale.toStep(lanes[lane]);
        bar.ariaValueText = String(lanes[lane]);
        field.show(lanes);
    };
    return {
        elements :
            [ create("span", {className : "lane"}, laneName(parameter, lane)), bar, ...field.elements ],
        show
    };
}

// A colour above 1 keeps its brightness, and the picker shows and chooses its hue.
function colourPicker(parameter, row) {
    const white = parameter.integer ? 255 : 1;
    const input = create("input", {type : "color", ariaLabel : parameter.name});
    let full = white;
    const level = hex => clamp(Number((parseInt(hex, 16) * full / 255).toFixed(6)), limitsOf(parameter));
    const digits = lane => clamp(Math.round(lane * 255 / full), [ 0, 255 ]).toString(16).padStart(2, "0");
    let isPicking = false;
    input.oninput = () => {
        isPicking = true;
        row.change(input.value.match(/\w\w/g).map(level));
        isPicking = false;
    };
    const show = lanes => {
        if (!isPicking) full = Math.max(white, ...lanes.slice(0, 3));
        input.value = `#${lanes.slice(0, 3).map(digits).join("")}`;
    };
    return {elements : [ input ], show};
}

function colourNumbers(parameter, row) {
    const fields = [ 0, 1, 2 ].map(lane => numberField(parameter, lane, row));
    const labels =
        fields.map((field, lane) => create("label", {}, laneName(parameter, lane), ...field.elements));
    return {
        elements : [ create("div", {className : "channels"}, ...labels) ],
        show : lanes => fields.forEach(field => field.show(lanes)),
    };
}

// A uint holds a colour as its four bytes, red first.
function packedColourPicker(parameter, row) {
    const bytes = new Uint8Array(4);
    const word = new DataView(bytes.buffer);
    const change = levels => {
        bytes.set(levels);
        row.change([ word.getUint32(0, true) ]);
    };
    const picker = colourPicker({...parameter, range : null}, {change});
    const show = ([ packed ]) => {
        word.setUint32(0, packed, true);
        picker.show([...bytes ]);
    };
    return {elements : picker.elements, show};
}

function toggle(parameter, row) {
    const input = create("input", {type : "checkbox", role : "switch", ariaLabel : parameter.name});
    input.oninput = () => row.change([ Number(input.checked) ]);
    return {elements : [ input ], show : ([ value ]) => (input.checked = value !== 0)};
}

function nameList(parameter, row) {
    const select = create("select", {ariaLabel : parameter.name});
    const [low, high] = limitsOf(parameter);
    const named = Object.entries(parameter.names)
                      .filter(([, value ]) => value >= low && value <= high)
                      .map(([ name, value ]) => [String(value), name]);
    select.onchange = () => row.change([ Number(select.value) ]);
    const show = lanes => {
        const value = String(lanes[0]);
        setChoices(select, named.some(choice => choice[0] === value) ? named : [...named, [ value, value ] ]);
        if (select.value !== value) select.value = value;
    };
    return {elements : [ select ], show};
}

function isSwitch(parameter) {
    return parameter.lanes === 1 &&
           (parameter.switch || (parameter.integer && String(parameter.range) === "0,1"));
}

// The ends of the sliders above it.
function reach(parameter) {
    const ends = spanOf(parameter).map(end => create("span", {}, String(end)));
    const title = parameter.range ? "The range" : "The slider's reach; the field takes any number";
    return {elements : [ create("div", {className : "reach", title}, ...ends) ], show : () => {}};
}

export function widgetsFor(parameter, row) {
    if (parameter.names) return [ nameList(parameter, row) ];
    if (isSwitch(parameter)) return [ toggle(parameter, row) ];
    if (parameter.color && parameter.lanes === 1) return [ packedColourPicker(parameter, row) ];
    const sliders = lanesOf(parameter.value).map((value, lane) => slider(parameter, lane, row));
    if (!parameter.color || parameter.lanes < 3) return [...sliders, reach(parameter) ];
    return [ colourPicker(parameter, row), colourNumbers(parameter, row), ...sliders.slice(3) ];
}
