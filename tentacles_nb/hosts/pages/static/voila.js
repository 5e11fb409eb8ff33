// Sets Voilà's own front end up, and watches it draw the page.
{
  const { show, isAnswering } = window.tentaclesPage;
  const PATIENCE = 30000;
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);

  // Voilà stops its kernel when the page is left, but only if there is this cookie to vouch for
  // that request. A visitor who came by a direct link has none.
  if (!/\b_xsrf=/.test(document.cookie)) {
    const token = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(16).padStart(8, "0"));
    document.cookie = `_xsrf=${token.join("")}; path=${config.baseUrl}; SameSite=Lax`;
  }

  // Not before the kernel has sent the models. A renderer that is kept waiting for about two
  // seconds gives up for good, as in jupyterlab_widgets 3.0.17.
  function drawWidgets({ rendermime }) {
    for (const script of document.querySelectorAll(".page-rich.page-widget > script")) {
      const output = JSON.parse(script.textContent);
      const renderer = rendermime.createRenderer(Object.keys(output.data)[0]);
      renderer.addClass("jp-OutputArea-output");
      renderer.constructor.attach(renderer, script.parentElement);
      renderer.renderModel(output);
      script.remove();
    }
  }

  const UNDRAWN = ".page-rich > script, .page-rich.page-widget:not(:has(.jp-OutputArea-output > *))";
  (function watch(deadline) {
    deadline ??= window.jupyterapp && performance.now() + PATIENCE;
    if (window.jupyterapp?.widgetManager?.restoredStatus) drawWidgets(window.jupyterapp.widgetManager);
    if (window.jupyterapp && !document.querySelector(UNDRAWN) && isAnswering()) {
      show("ready");
      document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
    } else {
      if (performance.now() > deadline) show("lost", "This page didn't load completely.");
      setTimeout(watch, 20, deadline);
    }
  })();
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
