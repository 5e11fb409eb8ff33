from tentacles_nb.app.cli import main

raise SystemExit(main())
