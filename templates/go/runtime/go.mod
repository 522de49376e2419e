module samewise/runtime

go 1.22
