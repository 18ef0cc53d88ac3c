// The tests in Chromium, in one process, so that the browser starts once.

import "./clones.cases.js";
import "./label.cases.js";
import "./marks.cases.js";
import "./pairs.cases.js";
