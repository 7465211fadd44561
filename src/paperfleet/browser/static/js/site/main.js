/** What every page that opens with no signal runs first. */

import { isGuest } from "../peers/storage.js";
import { showDownload } from "./progress.js";
import { keepOffline } from "./registration.js";

// A guest needs no engine, and may be paying for each megabyte.
if (!isGuest) {
  showDownload();
  keepOffline();
}
