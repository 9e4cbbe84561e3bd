from technoir_tui.cli import main

main()
