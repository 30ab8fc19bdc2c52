from issuekb.cli.main import main

main()
