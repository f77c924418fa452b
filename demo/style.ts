// A string and not a CSS file, so that the test runners can load the site without a bundler.
export const STYLE = `
:root {
  color-scheme: light dark;
  --paper: light-dark(#faf7f2, #1d1a17);
  --card: light-dark(#fff, #292521);
  --ink: light-dark(#2b241d, #f0e9df);
  --faint: light-dark(#75695c, #ab9f90);
  --rule: light-dark(#e7dfd3, #3d3730);
  --brick: light-dark(#a2482a, #eb9a7c);
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--paper); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
header, main, footer { max-width: 1100px; margin: auto; padding: 18px 28px; }
header, footer { display: flex; flex-wrap: wrap; gap: 8px 22px; align-items: baseline; }
.brand { margin-right: auto; }
button { padding: 4px 12px; border: 1px solid var(--rule); border-radius: 6px; background: var(--card); color: inherit; font: inherit; font-size: 13px; cursor: pointer; }
header { justify-content: space-between; border-bottom: 1px solid var(--rule); }
footer { margin-top: 32px; border-top: 1px solid var(--rule); color: var(--faint); font-size: 13px; }
footer p { flex: 1; }
a { color: inherit; text-decoration: none; }
a:hover, td a { color: var(--brick); }
nav { display: flex; gap: 22px; }
h1, .brand { font: 600 30px/1.2 Georgia, 'Noto Serif', serif; }
h1 { margin: 10px 0 4px; }
h2, h3, p { margin: 0; }
.brand { color: var(--brick); font-size: 22px; }
.lead, .brand-name, .facts, .place, del { color: var(--faint); }
.products { display: grid; grid-template-columns: repeat(auto-fill, minmax(220px, 1fr)); gap: 20px; margin: 22px 0; padding: 0; list-style: none; }
.product, .note { overflow: hidden; border: 1px solid var(--rule); border-radius: 8px; background: var(--card); }
.product img { display: block; width: 100%; height: auto; margin-bottom: 10px; }
.product h2, .product p { padding: 0 14px; }
.product h2, .note h3 { font-size: 16px; }
.brand-name, .facts { font-size: 13px; }
.offer { margin-top: 6px; }
.price { font-weight: 650; }
.facts { display: flex; justify-content: space-between; margin-bottom: 12px; }
.rating::before { content: '★ '; color: #c98a12; }
.pager { justify-content: center; gap: 6px; }
.pager > * { padding: 5px 13px; border: 1px solid var(--rule); border-radius: 6px; }
.pager b { background: var(--ink); color: var(--paper); }
.detail, .board { display: grid; gap: 36px; align-items: start; margin-top: 20px; }
.detail img { width: 100%; height: auto; border-radius: 8px; }
.detail .price { font-size: 22px; }
.description { margin: 14px 0; }
.board h2 { margin-bottom: 10px; font-size: 18px; }
.note { margin-bottom: 12px; padding: 12px 14px; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 9px 10px; border-bottom: 1px solid var(--rule); text-align: left; }
th { color: var(--faint); font-size: 13px; }
.x-l { margin: 22px 0; }
.x-r { display: grid; grid-template-columns: 96px 1fr 60px 100px 140px; gap: 18px; align-items: center; padding: 8px 0; border-bottom: 1px solid var(--rule); }
.x-r img, .x-d img { border-radius: 6px; }
.x-t small { display: block; color: var(--faint); }
.x-r .x-p { text-align: right; }
.x-w, .x-a, .x-s, dt { color: var(--faint); }
.x-s i::before { content: '★ '; }
.x-d { display: flex; gap: 36px; justify-content: space-between; margin-top: 20px; }
.x-d dl { display: grid; grid-template-columns: auto 1fr; gap: 4px 0; }
.x-d .x-p { margin-top: 14px; font-size: 20px; }
.prose { max-width: 62ch; }
.prose p { margin-top: 14px; }
@media (min-width: 800px) {
  .detail { grid-template-columns: 1fr 1fr; }
  .board { grid-template-columns: 5fr 2fr; }
}
`;
