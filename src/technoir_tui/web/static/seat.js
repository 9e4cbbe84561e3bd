// The pages work as plain forms. This keeps them up to date, and sends forms without leaving.
import { afterUpdate } from "./forms.js";
import { follow } from "./stream.js";
import { update } from "./update.js";

follow((regions) => {
  update(regions);
  afterUpdate();
});
afterUpdate();
