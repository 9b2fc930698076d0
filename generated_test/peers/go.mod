module github.com/btgen/btgen/generated_test/peers

go 1.26.0

require (
	github.com/joeycumines/go-behaviortree v1.11.0
	github.com/btgen/btgen v0.0.0
)

require (
	github.com/joeycumines/go-bigbuff v1.21.0 // indirect
	golang.org/x/mod v0.44.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/btgen/btgen => ../..
