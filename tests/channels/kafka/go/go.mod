module example.com/app

go 1.22

require github.com/segmentio/kafka-go v0.0.0

replace github.com/segmentio/kafka-go => ./kafka
