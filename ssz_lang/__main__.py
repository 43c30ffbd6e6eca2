from ssz_lang.cli import main

if __name__ == "__main__":
    main()
