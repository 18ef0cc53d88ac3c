// The report of pairs, as a teacher uses it.

import assert from "node:assert/strict";
import { COURSE, deskTest, leaving, rowsOf, textOf, visit } from "./support.js";

deskTest("the overview agrees with the check, and says what was left out", async (desk) => {
  desk.write("submissions/student-02/essay.pdf", "%PDF-1.4");
  const expected = desk
    .run(`akin ${COURSE} --format tsv`)
    .trim()
    .split("\n")
    .map((line) => line.split("\t"));
  const page = await desk.report(COURSE);
  assert.equal(await textOf(page, "h1"), "4 pairs flagged, in 2 groups");
  const rows = await rowsOf(page, "pairs");
  assert.deepEqual(
    rows.slice(0, 4).map((row) => row.slice(0, 4)),
    expected.map(([a, b, score]) => [a.slice(12), b.slice(12), score.slice(0, 4), "flagged"]),
  );
  assert.deepEqual(new Set(rows.slice(4).map((row) => row[3])), new Set(["not flagged"]));
  assert.match(await textOf(page, ".notice"), /student-13 \(too short to judge\)[^]*essay\.pdf/);
  assert.match(
    (await page.getAttribute(".histogram", "aria-label")) ?? "",
    /^74 pairs below the cut of 0\.50, and 4 at/,
  );
  assert.equal(await page.locator(".card .dot").count(), 5);

  await page.keyboard.press("/");
  await page.keyboard.type("STUDENT-08 14");
  assert.deepEqual(
    (await rowsOf(page, "pairs")).map((row) => row.slice(0, 2)),
    [["student-08", "student-14"]],
  );
  await page.fill("input", "");
  await page.selectOption("select", "Flagged");
  await page.click("th >> text=B");
  assert.deepEqual(
    (await rowsOf(page, "pairs")).map((row) => row[1].slice(8)),
    ["08", "11", "14", "14"],
  );
});

deskTest("a pair is reached and stepped through by keyboard", async (desk) => {
  const page = await desk.report(COURSE);
  const { pairs } = JSON.parse(desk.run(`akin ${COURSE} --format json`));
  for (const key of "jj") await page.keyboard.press(key);
  await leaving(page, () => page.keyboard.press("Enter"));
  assert.equal(await textOf(page, "h1"), "student-04 and student-11");
  for (const match of pairs[1].matches) {
    const lines = await page.$$eval(".whole-files .scroller", (panes) =>
      panes.map((pane) => {
        const rows = [...pane.querySelectorAll(".current")];
        const top = rows[0].getBoundingClientRect().top - pane.getBoundingClientRect().top;
        return [
          ...[rows[0], rows.at(-1)].map((row) => Number(row?.getAttribute("data-number"))),
          top > 0 && top < 200,
        ];
      }),
    );
    assert.deepEqual(
      lines,
      [match.a, match.b].map((r) => [r.first_line, r.last_line, true]),
    );
    await page.keyboard.press("j");
  }
  assert.match(await textOf(page, ".line.of-starter:has-text('def')"), /def read_maze/);
  assert.match(await textOf(page, ".words"), /BIG\s+UNKNOWN/);
  await page.click(".reasons button:has-text('999999')");
  assert.deepEqual(await page.locator(".spotted").allTextContents(), ["999999", "999999"]);
  await page.keyboard.press("v");
  assert.equal(await page.locator(".passage").count(), pairs[1].matches.length);

  await leaving(page, () => page.keyboard.press("Escape"));
  assert.equal(await textOf(page, ":focus"), "student-04");
});

deskTest("hostile code and names stay text in every view", async (desk) => {
  const attack = `</script><!--<script>alert(1)</script><img src=x onerror=alert(2)>]]> é😀 \u202e\u001b`;
  const name = `"><img src=x onerror=alert(3)>\u202e`;
  const code = `# ${attack}\nnote = '${attack}'\n${desk.read("submissions/student-05/maze.py")}`;
  desk.write(`submissions/${name}/<script>alert(4)<!--.py`, code);
  desk.write("submissions/__proto__/constructor.py", code);
  desk.write("submissions/__proto__/<b onclick=alert(5)>.pdf", "%PDF");
  const page = await desk.report(`${COURSE} --title '</title><script>alert(6)</script>'`);
  const shown = name.replace("\u202e", "\\u{202E}");
  assert.deepEqual((await rowsOf(page, "pairs"))[0].slice(0, 2), [shown, "__proto__"]);
  for (const view of [
    "groups",
    "group/1",
    "submissions",
    "submission/0",
    "left-out",
    "marks",
    "pair/0",
  ]) {
    await visit(page, `#0/${view}`);
    assert.equal(await page.locator("img, main script, [onclick]").count(), 0);
    assert.doesNotMatch(await textOf(page, "body"), /\u202e/);
  }
  const lines = await page.locator(".scroller >> nth=0 >> .line").allTextContents();
  assert.equal(
    `${lines.join("\n")}\n`,
    code.replaceAll("\u202e", "\\u{202E}").replaceAll("\u001b", "\\u{001B}"),
  );
  // Colours and matches keep their places after characters of two and four bytes.
  assert.equal(await textOf(page, ".t-k"), "import");
  assert.match(await desk.printed(page), /onerror=alert\(2\)/);

  const clones = await desk.report("clones submissions");
  await visit(clones, "#class/1");
  assert.equal(await clones.locator("img, main script").count(), 0);
});

deskTest("the page's policy stops what the page does not hold", async (desk) => {
  const page = await desk.report(COURSE);
  const outcomes = await page.evaluate(async () => {
    const attempts = [() => fetch("data:,x"), () => (document.body.innerHTML = "<b>")];
    return (await Promise.allSettled(attempts.map(async (attempt) => attempt()))).map(
      ({ status }) => status,
    );
  });
  assert.deepEqual(outcomes, ["rejected", "rejected"]);
  desk.incidents.length = 0;
});

deskTest("a case file has the facts, and no third student", async (desk) => {
  desk.run(
    "sed -i 's/$/\\r/' submissions/student-03/maze.py; ln -s ../student-01/maze.py submissions/student-03/link.txt",
  );
  const page = await desk.report(
    "check submissions/student-* --submissions whole --base starter --base submissions/student-13 --exclude=student-02 --threshold 0.45",
  );
  await leaving(page, () =>
    page.click("tr:has-text('student-03'):has-text('student-14') >> a >> nth=0"),
  );
  await page.keyboard.press("c");
  await page.fill("textarea", "Spoke to both on Monday.");
  const text = await desk.printed(page);
  assert.deepEqual(new Set(text.match(/student-\d+/g)), new Set(["student-03", "student-14"]));
  for (const student of ["03", "14"])
    assert.ok(
      text.includes(desk.run(`sha256sum submissions/student-${student}/maze.py`).slice(0, 64)),
    );
  for (const part of [
    desk.run("akin --version").trim(),
    "--threshold 0.45",
    "as confirmed",
    "Spoke to both on Monday.",
    "Handed in",
    "Match 1",
    "no proof",
  ])
    assert.ok(text.replace(/\s+/g, " ").includes(part), `"${part}" is not in:\n${text}`);
  assert.doesNotMatch(text, /Overview|Previous/);
});

deskTest("names, labels, times, references and cells come from the input", async (desk) => {
  const cells = desk.read("submissions/student-03/maze.py").split(/(?=^def )/m);
  const notebook = {
    nbformat: 4,
    metadata: { language_info: { name: "python" } },
    cells: [
      { cell_type: "markdown", source: "Hello" },
      ...cells.map((source) => ({ cell_type: "code", source })),
    ],
  };
  desk.write("class/a.ipynb", JSON.stringify(notebook));
  desk.run(
    "cp submissions/student-03/maze.py class/b.py; cp submissions/student-04/maze.py class/c.py; mkdir old; cp class/c.py old/d.py",
  );
  desk.write(
    "class/info.csv",
    "filename,full_name,label,created_at\na.ipynb,Sample One,Monday,2024-03-01 09:30:00\nb.py,Sample Two,Friday,2024-03-02 23:59:00\nc.py,Sample Three,Friday,2024-03-02 10:00:00\n",
  );
  const page = await desk.report("check class --against old");
  assert.match(await textOf(page, ".lede"), /1 of them for reference[^]*info\.csv/);
  assert.match(
    (await rowsOf(page, "pairs")).join("\n"),
    /Sample OneMonday · 2024-03-01 09:30[^]*d\.pyreference/,
  );
  await visit(page, "#0/pair/0");
  assert.equal(await page.getAttribute(".line:has-text('def read_maze')", "data-number"), "3:1");
  assert.match(await desk.printed(page), /Handed in +2024-03-01 09:30.* 2024-03-02 23:59/);
});

deskTest("pairs that recur are matched by person", async (desk) => {
  desk.run(
    "mkdir one two; cp -r submissions one; cp -r submissions two; cd two/submissions; mv student-11 x; mv student-12 student-11; mv x student-12; rm -r student-14",
  );
  const page = await desk.report(
    "check --assignments one/submissions two/submissions --base starter",
  );
  assert.deepEqual(
    (await rowsOf(page, "pairs")).map((row) => row.slice(0, 3)),
    [["student-03", "student-08", "2"]],
  );
  await leaving(page, () => page.click(".row-link"));
  assert.equal(await textOf(page, ".notice"), "These two are also flagged in two/submissions.");
});

deskTest("pairs recur under wrapper folders of different names", async (desk) => {
  desk.run("mkdir one two; cp -r submissions one/week1; cp -r submissions two/week2");
  const page = await desk.report("check --assignments one two --base starter");
  assert.equal((await rowsOf(page, "pairs")).length, 4);
});

deskTest("namesakes are told apart once, and a case file names each once", async (desk) => {
  const folders = ["Sam Sample_1", "Sam Sample_2", "Tes Test_3", "Tia Trial_4"];
  for (const [i, folder] of folders.entries())
    desk.write(
      `moodle/${folder}_assignsubmission_file/maze.py`,
      desk.read(`submissions/student-0${i < 2 ? 3 : 4}/maze.py`),
    );
  const page = await desk.report("check moodle");
  assert.deepEqual((await rowsOf(page, "pairs"))[0].slice(0, 2), [
    "Sam Sample (1)",
    "Sam Sample (2)",
  ]);
  await visit(page, "#0/pair/1");
  assert.doesNotMatch(await desk.printed(page), /Student +Tes Test/);
});

deskTest("the folders that all names start with are left out", async (desk) => {
  desk.run("akin moss -d -b starter/maze.py -o moss.html ./submissions/*/*.py");
  const page = await desk.open("moss.html");
  assert.deepEqual((await rowsOf(page, "pairs"))[0].slice(0, 2), ["student-03", "student-08"]);
});

deskTest("a method without a cut is named, and shows none", async (desk) => {
  const page = await desk.report(`${COURSE} --method wcr`);
  assert.equal(await page.locator(".cut, .divider").count(), 0);
  assert.doesNotMatch(await textOf(page, "main"), /unusually|Rarity/);
  await visit(page, "#0/pair/0");
  assert.match(await textOf(page, ".words"), /The score by the method “wcr” is [\d.]+\. /);
});

deskTest("a long file is built as it is scrolled to", async (desk) => {
  const code = Array.from(
    { length: 3000 },
    (_, i) => `v${i} = f(v${i >> 1}) ${"+-*/%"[(i * i) % 5]} ${i}\n`,
  ).join("");
  for (const name of "ab") desk.write(`long/${name}.py`, code);
  const page = await desk.report("compare long/a.py long/b.py", "#0/pair/0");
  assert.ok((await page.locator(".line").count()) < 1000);
  const map = await page.locator(".minimap").first().boundingBox();
  assert.ok(map);
  await page.mouse.click(map.x + 5, map.y + map.height - 2);
  await page.waitForSelector(".line[data-number='3000']");
});
