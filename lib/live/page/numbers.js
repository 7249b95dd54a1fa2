// Which numbers a parameter takes, how far its slider reaches, and what a typed entry means.
import {clamp} from "./dom.js";

const SLIDER_STEPS = 1000;
const LOGARITHMIC_RATIO = 200; // of a range's ends

export const lanesOf = value => [value].flat().map(Number);

function typeLimits(parameter) {
    if (!parameter.integer) return [ -Infinity, Infinity ];
    const bits = {char : 8, short : 16, int : 32, long : 53}[parameter.type.replace(/^u|\d+$/g, "")];
    return parameter.type.startsWith("u") ? [ 0, 2 ** bits - 1 ]
                                          : [ -(2 ** (bits - 1)), 2 ** (bits - 1) - 1 ];
}

export function limitsOf(parameter) {
    const limits = (parameter.range || [ -Infinity, Infinity ]).map(end => clamp(end, typeLimits(parameter)));
    return parameter.integer ? [ Math.ceil(limits[0]), Math.floor(limits[1]) ] : limits;
}

// Without a range the slider reaches twice the default; the field beside it takes any number.
export function spanOf(parameter) {
    if (parameter.range) return limitsOf(parameter);
    const declared = lanesOf(parameter.default).filter(Number.isFinite);
    const lanes = declared.length > 0 ? declared : lanesOf(parameter.value).filter(Number.isFinite);
    const reach = Math.max(parameter.integer ? 10 : 0,
                           ...lanes.map(lane => Number((2 * Math.abs(lane)).toPrecision(2)))) ||
                  1;
    return [ lanes.some(lane => lane < 0) ? -reach : 0, reach ].map(end => clamp(end, limitsOf(parameter)));
}

// Between a slider's steps and values with no needless digits.
export function scaleOf(parameter) {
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

// Gives {value}, or {problem} if the whole text is not a number that fits.
export function readEntry(parameter, text) {
    const [low, high] = limitsOf(parameter);
    const value = Number(text);
    if (!/^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i.test(text) || !Number.isFinite(value))
        return {problem : `“${text}” is not a number; write it as in 1.5.`};
    if (parameter.integer && !Number.isInteger(value)) return {problem : `${text} is not a whole number.`};
    return value < low || value > high ? {problem : `${text} is outside ${low} to ${high}.`} : {value};
}
