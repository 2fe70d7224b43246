// The page's style sheet. It follows the reader's choice of light or dark, and uses only the system's fonts.
import { markup } from "./markup.ts";

export const STYLE = markup`
:root { color-scheme: light dark; --page: #f5f6f8; --card: #fff; --line: #dde1e7; --ink: #1c2128; --dim: #626b78;
  --blue: #1f62c9; --green: #1a7a3c; --amber: #946200; --red: #c22a33; --mono: ui-monospace, Menlo, Consolas, monospace }
@media (prefers-color-scheme: dark) {
  :root { --page: #111418; --card: #1a1e24; --line: #303742; --ink: #e2e6ec; --dim: #98a2b0;
    --blue: #74aeff; --green: #5fcb83; --amber: #e2b34f; --red: #ff858b }
}
* { box-sizing: border-box }
body { margin: 0; background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, sans-serif }
main { max-width: 1120px; margin: auto; padding: 28px 20px 60px }
h1 { margin: 0; font-size: 26px; overflow-wrap: anywhere }
h2 { margin: 28px 0 10px; font-size: 16px }
h3 { margin: 0; font-size: 16px; overflow-wrap: anywhere }
a { color: var(--blue); text-decoration: none }
a:hover { text-decoration: underline }
p { margin: 2px 0 }
code, .code { font: 12.5px/1.5 var(--mono); tab-size: 4 }
.note, .facts, .label, dt, th { color: var(--dim) }
.label, dt, th { font-size: 12px; font-weight: 600 }
.card { padding: 14px 18px; background: var(--card); border: 1px solid var(--line); border-radius: 8px }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); gap: 12px; margin-top: 18px }
.figure { font-size: 24px; font-weight: 600 }

.badge, .bar { --tone: var(--dim) }
.completed, .passed, .added { --tone: var(--green) }
.errored, .failed, .removed { --tone: var(--red) }
.paused, .interrupted { --tone: var(--amber) }
.running, .waiting, .queued, .hunk { --tone: var(--blue) }
.badge, .added, .removed { background: color-mix(in srgb, var(--tone) 13%, transparent) }
.badge { padding: 1px 8px; border-radius: 10px; color: var(--tone); font-size: 12px; font-weight: 600; white-space: nowrap }

.wide { padding: 6px 10px; overflow-x: auto }
table { width: 100%; min-width: 640px; border-collapse: collapse }
th, td { padding: 5px 8px; text-align: left }
td { border-top: 1px solid var(--line) }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap }
.tree { table-layout: fixed }
.tree th:nth-child(2) { width: 108px }
.tree th:nth-child(3) { width: 30% }
.tree th.number { width: 76px }
.name { padding-left: calc(8px + var(--depth) * 20px); overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.name a { margin-right: 4px; font-weight: 600 }
.axis { display: flex; justify-content: space-between }
.track { position: relative; height: 10px; background: var(--page); border-radius: 3px }
.bar { position: absolute; height: 100%; min-width: 3px; background: var(--tone); border-radius: 3px }

.agent { margin-bottom: 12px; scroll-margin-top: 12px }
.agent:target { border-color: var(--blue) }
.agent header { display: flex; align-items: center; gap: 10px }
.up { margin-left: auto; font-size: 12px; white-space: nowrap }
.facts { font-size: 13px; overflow-wrap: anywhere }
.facts bdi:not(:last-child)::after { content: " ·" }
dl { display: grid; grid-template-columns: 84px minmax(0, 1fr); gap: 10px 12px; margin: 10px 0 0; padding-top: 12px; border-top: 1px solid var(--line) }
dt { line-height: 21px }
dd { margin: 0; overflow-wrap: anywhere }
.text, .code { max-height: 30em; overflow: auto; white-space: pre-wrap }
.text { unicode-bidi: plaintext }
.code { margin: 4px 0 8px; padding: 8px 10px; background: var(--page); border-radius: 6px }
.diff { max-height: none }
.diff span { display: block; color: var(--tone) }
.diff .file { margin-top: 8px; color: var(--ink); font-weight: 600 }
summary { cursor: pointer }
.steps { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; margin-top: 8px }
.turn, .step { padding: 2px 0 2px 12px; border-left: 3px solid var(--line) }
.step summary { overflow: hidden; color: var(--dim); text-overflow: ellipsis; white-space: nowrap }
.step b { color: var(--ink) }
.turn.mail { border-color: var(--blue) }
.turn.reply { border-color: var(--green) }
.steps .failed { border-color: var(--red) }
@media (max-width: 600px) { dl { grid-template-columns: minmax(0, 1fr); gap: 2px } dd { margin-bottom: 8px } }
@media print { .text, .code { max-height: none } }
`;
