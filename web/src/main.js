// The page starts here. cmake/embed.cmake joins the modules into one script.

import { checkSite } from "./check-site.js";
import { clonesSite } from "./clones-site.js";
import { readRecord } from "./dom.js";
import { openSite } from "./shell.js";

/** @import { Report } from "./types.js" */

/** @type {Report} */
const wholeReport = readRecord("report");
openSite(
  wholeReport.tree
    ? clonesSite(wholeReport, wholeReport.tree)
    : checkSite(wholeReport, wholeReport.assignments ?? []),
);
