from samewise.cli import main

main()
