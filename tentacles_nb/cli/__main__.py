from tentacles_nb.cli import main

raise SystemExit(main())
