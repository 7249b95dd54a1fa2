// A row for each parameter: its name, its widgets, and the button for its keyframes.
import {byId, create} from "./dom.js";
import {lanesOf} from "./numbers.js";
import {order, valuesAhead} from "./orders.js";
import {widgetsFor} from "./widgets.js";

let described = "";
let rows = [];
let changedNames = [];

function keyframeButton(parameter) {
    const button = create("button", {
        className : "key",
        title : "Set or remove a keyframe at this frame",
        ariaLabel : `Keyframe of ${parameter.name}`,
        hidden : parameter.counts
    },
                          "◆");
    button.id = `key-${parameter.name}`;
    button.onclick = () => order({key : {[parameter.name] : button.getAttribute("aria-pressed") !== "true"}});
    return button;
}

function createRow(parameter) {
    let lanes = [];
    const complaint = create("p", {className : "complaint", role : "alert"});
    const widgets = widgetsFor(parameter, {change, complain : text => (complaint.textContent = text)});
    const key = keyframeButton(parameter);
    const label = create("label", {htmlFor : `parameter-${parameter.name}`}, parameter.name,
                         create("small", {}, parameter.help || ""));
    const controls = create("div", {className : "controls"}, ...widgets.flatMap(widget => widget.elements));
    controls.querySelector("input, select").id = label.htmlFor;
    const element = create("div", {className : "parameter"}, label, key, controls, complaint);

    function change(changes) {
        const value = Object.assign([...lanes ], changes);
        complaint.textContent = "";
        showValue(value);
        order({set : {[parameter.name] : parameter.lanes > 1 ? value : value[0]}});
    }

    function showValue(changedValue) {
        const isChanged = changedValue !== undefined && changedValue !== null;
        const next = lanesOf(isChanged ? changedValue : parameter.value);
        element.classList.toggle("changed", isChanged);
        if (String(next) === String(lanes)) return;
        lanes = next;
        widgets.forEach(widget => widget.show(lanes));
    }

    function showKeyframes(list, frame) {
        key.classList.toggle("keyed", list.length > 0);
        key.setAttribute("aria-pressed", list.some(keyframe => keyframe[0] === frame));
    }
    return {name : parameter.name, element, showValue, showKeyframes};
}

byId("revert").onclick = () => order({set : Object.fromEntries(changedNames.map(name => [name, null]))});

export function showParameters(state) {
    const description = JSON.stringify(state.parameters);
    if (state.parameters && description !== described) {
        described = description;
        // Real keys set that one.
        rows =
            state.parameters.filter(parameter => !state.keyboard || parameter.name !== "keys").map(createRow);
        byId("parameters").replaceChildren(...rows.map(row => row.element));
        byId("no-parameters").hidden = rows.length > 0;
    }
    const values =
        new Map([...Object.entries(state.values), ...Object.entries(state.keyed), ...valuesAhead(state) ]);
    const keyframes = new Map(Object.entries(state.keyframes));
    changedNames = [...values.keys() ];
    byId("revert").disabled = values.size === 0;
    for (const row of rows) {
        row.showValue(values.get(row.name));
        row.showKeyframes(keyframes.get(row.name) || [], state.timeline ? state.timeline.frame : 0);
    }
}
