// The reports of `akin clones`.

import assert from "node:assert/strict";
import { deskTest, leaving, rowsOf, textOf, visit } from "./support.js";

const ORIGINAL = `def merge(left, right, limit):
    result = []
    while left and right and len(result) < limit:
        if left[0].key <= right[0].key:
            result.append(left.pop(0))
        else:
            result.append(right.pop(0))
    for rest in (left, right):
        result.extend(rest[: limit - len(result)])
    return sorted(result, key=weight, reverse=True)
`;

deskTest("the treemap leads to a class, with what differs marked", async (desk) => {
  desk.write("tree/app/a.py", ORIGINAL);
  desk.write("tree/lib/b.py", ORIGINAL.replaceAll("result", "merged").replace("pop(0)", "pop(1)"));
  desk.write("tree/other/c.py", desk.read("starter/maze.py"));
  const page = await desk.report("clones tree");
  assert.equal(await textOf(page, "h1"), "1 class of duplicates");
  await leaving(page, () => page.click(".tile[title^='c.py: 0%']"));
  assert.deepEqual(await rowsOf(page, "classes"), []);
  await visit(page, "#");
  await leaving(page, () => page.click(".tile[title^='b.py: 100%']"));
  assert.match((await rowsOf(page, "classes"))[0][4], /^app\/a\.py:1-10lib\/b\.py:1-10$/);
  await leaving(page, () => page.click(".row-link"));
  assert.deepEqual(await page.locator(".code .differs").allTextContents(), ["0", "1"]);
  assert.deepEqual(
    new Set(await page.locator(".code .renamed").allTextContents()),
    new Set(["result", "merged"]),
  );
  assert.match(await desk.printed(page), /left\.pop\(0\).*left\.pop\(1\)/);
});

deskTest("what a baseline does not know is marked", async (desk) => {
  desk.write("tree/a.py", ORIGINAL);
  desk.write("tree/b.py", ORIGINAL);
  const known = await desk.report("clones tree --baseline known.jsonl --update-baseline");
  assert.equal(await known.locator(".chip.warning").count(), 0);
  desk.write("tree/c.py", ORIGINAL);
  const page = await desk.report("clones tree --baseline known.jsonl");
  assert.equal(await textOf(page, ".chip.warning"), "new");
  await leaving(page, () => page.click(".row-link"));
  assert.match(
    await textOf(page, ".copies li:has(.chip):has([aria-pressed=true])"),
    /c\.py.*new$/s,
  );
});

deskTest("whole files are shown as pairs, with no word of copying", async (desk) => {
  const page = await desk.report("clones --unit file --top 3 submissions");
  assert.doesNotMatch(await textOf(page, "h1"), /flagged/);
  await leaving(page, () => page.click(".row-link"));
  assert.match(await textOf(page, ".match-status"), /^Match 1 of \d+ the same \w+$/);
  assert.doesNotMatch(await textOf(page, ".words"), /copying/);
});
