// The page's icons, which all come from Lucide.

import { html, nothing } from "lit-html";
import { unsafeSVG } from "lit-html/directives/unsafe-svg.js";
// prettier-ignore
import {
  ArrowLeft, Box, Check, Clapperboard, Copy, DoorOpen, Download, Ellipsis, FerrisWheel, FolderOpen, Globe, Hammer,
  Keyboard, LayoutGrid, Medal, Pause, Pencil, Play, RotateCcw, Settings, Share2, Shuffle, SlidersHorizontal, Star,
  StepBack, StepForward, Swords, Trash2, Upload, User, Users, X,
  ArrowDownToLine, BrickWall, ChartNoAxesColumnIncreasing, Eye, FilePlus, Footprints, Layers2, Magnet,
  Map as MapIcon, Minus, MousePointer2, PersonStanding, Plus, RectangleHorizontal, Redo2, Rocket, Scale, ScissorsLineDashed,
  SquareSplitVertical, TriangleRight, Undo2, Volleyball, Warehouse, Spline, Mountain, CircleDot,
  CalendarDays, Code, Flame, Target, ChevronsUp, CornerUpLeft, CornerUpRight, EyeOff, Hand, Lock, Maximize,
  MessageCircle, Rainbow, Wind,
} from "lucide";

/** @import { IconNode } from "lucide" */

/** @type {[buttons: RegExp, icon: IconNode][]} by the buttons' ids */
const ICONS = [
  [/^editor-.*\.less$/, Minus],
  [/^editor-.*\.more$/, Plus],
  [/^(play|setup-start|room-start|challenge|challenge-start|run|watch-.*)$/, Play],
  [/^(go-ladder|next-rival)$/, Swords],
  [/^go-daily$/, CalendarDays],
  [/^go-waves$/, Flame],
  [/^go-code$/, Code],
  [/^full-screen$/, Maximize],
  [/^install$/, Download],
  [/^go-privacy$/, Lock],
  [/^hide-/, EyeOff],
  [/^drill$/, Target],
  [/^go-friends$/, Users],
  [/^go-look$/, User],
  [/^go-online$/, Globe],
  [/^go-more$/, Ellipsis],
  [/^go-setup$/, SlidersHorizontal],
  [/^go-playground$/, FerrisWheel],
  [/^go-editor$/, Hammer],
  [/^go-arenas$/, LayoutGrid],
  [/^go-replays$/, Clapperboard],
  [/^go-settings$/, Settings],
  [/^go-keys$/, Keyboard],
  [/^go-records$/, Medal],
  [/^(restart|rematch|play-again)$/, RotateCcw],
  [/leave$/, DoorOpen],
  [/^model-pick$/, Upload],
  [/^model-adjust$/, Box],
  [/^(star-.*|viewer-keep)$/, Star],
  [/^step-back$/, StepBack],
  [/^step-on$/, StepForward],
  [/share$/, Share2],
  [/^room-shuffle$/, Shuffle],
  [/^remove-/, X],
  [/^delete-/, Trash2],
  [/^rename-/, Pencil],
  [/^copy-|-copy$/, Copy],
  [/^save-/, Download],
  [/^open-/, FolderOpen],
];

/** @type {Record<string, IconNode>} by what follows "editor-" in a button's id */
// prettier-ignore
const EDITOR_ICONS = {
  new: FilePlus, open: FolderOpen, save: Download, undo: Undo2, redo: Redo2, snap: Magnet, cutaway: ScissorsLineDashed,
  overhead: MapIcon, walk: Footprints, match: Swords, show_flaw: Eye, "tool.select": MousePointer2,
  "tool.wall": BrickWall, "tool.platform": Layers2, "tool.ramp": TriangleRight,
  "tool.stairs": ChartNoAxesColumnIncreasing, "tool.pad": Rocket, "tool.trampoline": CircleDot, "tool.room": Warehouse,
  "tool.court": SquareSplitVertical, "tool.blue_spawn": User, "tool.orange_spawn": User, "tool.ball": Volleyball,
  "tool.dummy": PersonStanding, "tool.player": Footprints, "tool.raise": Mountain, "tool.lower": ArrowDownToLine,
  "tool.smooth": Spline, "tool.flatten": RectangleHorizontal, "tool.rules": Scale,
};

/**
 * @param {IconNode} shapes
 * @param {boolean} [isFilled]
 */
function draw(shapes, isFilled = false) {
  const elements = shapes.map(([tag, attributes]) => {
    const listed = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
    return `<${tag} ${listed.join(" ")}/>`;
  });
  const className = isFilled ? "icon filled" : "icon";
  return html`<svg class=${className} viewBox="0 0 24 24" aria-hidden="true">${unsafeSVG(elements.join(""))}</svg>`;
}

/** @param {{ id: string, label: string, primary: boolean }} button */
export function iconOf({ id, label, primary }) {
  if (id === "back") return draw(primary ? Check : ArrowLeft);
  const shapes = EDITOR_ICONS[id.match(/^editor-(.*)/)?.[1] ?? ""] ?? ICONS.find(([ids]) => ids.test(id))?.[1];
  return shapes ? draw(shapes, shapes === Play || label === "★") : nothing;
}

/** @type {Record<string, IconNode>} */
// prettier-ignore
const ACTION_ICONS = {
  throw: Volleyball, catch: Hand, dodge: Wind, jump: ChevronsUp, call: MessageCircle, curve_left: CornerUpLeft,
  curve_right: CornerUpRight, lob: Rainbow, pass: Users,
};

/** @param {string} action */
export const actionIcon = (action) => draw(ACTION_ICONS[action]);

export const pauseIcon = draw(Pause, true);

/** @param {boolean} isWon */
export const starIcon = (isWon) => draw(Star, isWon);
