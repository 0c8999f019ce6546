// Code a bot: the editor at the left, and at the right the picture with the match's choices under it.

import { html, nothing } from "lit-html";
import { CodeEditor } from "./code-editor.mjs";

/** @import { Action, LabMenu, LessonCard } from "../generated/types" */

/**
 * @param {typeof import("../screens/widgets.mjs")} widgets
 * @param {(action: Action) => void} send
 */
export function labTemplate({ buttons, select, sharedLink }, send) {
  const gesture = () => ({ time: performance.now(), is_again: false });
  const editor = new CodeEditor(
    (value) => send({ type: "Change", id: "code", value, gesture: gesture() }),
    () => send({ type: "Press", id: "run", gesture: gesture() }),
  );

  /** @param {LessonCard} lesson */
  const lessonCard = (lesson) =>
    html`<div id="lesson-card" class="choices">
      <p>${lesson.text}</p>
      <p id="lesson-goal" role="status" class=${lesson.is_passed ? "passed" : nothing}>
        ${lesson.goal} ${buttons(lesson.buttons)}
      </p>
      <details>
        <summary>${lesson.hint_label}</summary>
        <code translate="no">${lesson.hint}</code>
      </details>
    </div>`;

  /** @param {LabMenu} menu */
  return (menu) =>
    html`<main id="lab">
      <div id="lab-code">
        <div class="lab-row choices quiet">${select(menu.bots)} ${buttons(menu.files)}</div>
        ${menu.link ? html`<div class="lab-row choices quiet">${sharedLink(menu.link)}</div>` : nothing}
        <div id="source" translate="no">${editor.show(menu.code, menu.revision, menu.problem_line)}</div>
        <p id="problem" role="alert" .textContent=${menu.problem}></p>
        <div id="printed" tabindex="0" translate="no" ?hidden=${!menu.printed}>
          <pre .textContent=${menu.printed}></pre>
        </div>
      </div>
      <div id="lab-match">
        <div class="lab-row choices">${buttons(menu.buttons)} ${select(menu.lessons)}</div>
        ${menu.lesson ? lessonCard(menu.lesson) : nothing}
        <p id="lab-status" role="status" .textContent=${menu.status}></p>
        <div class="lab-row">${menu.choices.map(select)}</div>
        <div id="series-results" class="choices quiet">${buttons(menu.matches)}</div>
        <details open>
          <summary>${menu.reference_title}</summary>
          <dl>
            ${menu.reference.map(
              ({ code, meaning }) =>
                html`<dt><code translate="no">${code}</code></dt>
                  <dd>${meaning}</dd>`,
            )}
          </dl>
        </details>
      </div>
    </main>`;
}
