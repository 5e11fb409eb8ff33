// Python, in a module worker. Each page sends it a port, whose other end is in python.js.
const tell = (port, text, bytes) => port.postMessage({ text, file: bytes?.toJs() });

const fetchPlainly = fetch.bind(self);

async function download(address) {
  const answer = await fetchPlainly(address);
  if (!answer.ok) throw new Error(`No ${address}`);
  return answer;
}

async function start({ root, python }) {
  const [runtime, engine, stdlib, packages] = python.map((path) => root + path);
  const archive = download(packages).then((answer) => answer.arrayBuffer());
  // Many a host doesn't compress WebAssembly, or know its type. Our own copy is a third of the size.
  const wasm = download(engine).then(({ body }) => {
    return new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": "application/wasm" } });
  });
  self.fetch = (address, ...rest) => (String(address).endsWith(".wasm") ? wasm : fetchPlainly(address, ...rest));
  const { loadPyodide } = await import(`${runtime}/pyodide.mjs`);
  const [pyodide] = await Promise.all([loadPyodide({ stdLibURL: stdlib, stdin: () => null }), wasm, archive]);
  pyodide.unpackArchive(await archive, "zip", { extractDir: "/" });
  return pyodide.pyimport("tentacles_nb.hosts.site.worker").Page;
}

let started, page;

onmessage = async ({ data: host, ports: [port] }) => {
  try {
    const Page = await (started ??= start(host));
    page?.close();
    page?.destroy();
    const own = (page = Page(JSON.stringify(host), (text, bytes) => tell(port, text, bytes)));
    postMessage("started");
    port.onmessage = ({ data: { text, file } }) => {
      if (own === page) own.receive(text, file);
      postMessage("done");
    };
    postMessage("done");
  } catch (error) {
    reportError(error);
  }
};
