// The libraries that pages load as plain scripts.
declare const d3: typeof import("d3");
declare const dagre: typeof import("dagre");

/** What a view returns, for lit to render. */
type Html = import("lit-html").TemplateResult | typeof import("lit-html").nothing;
