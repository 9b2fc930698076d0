//go:build boxed

// Package wide holds the Wide workload, generated for a concrete host.
package wide

import generated "github.com/btgen/btgen/generated_test"

// Agent is the host.
type Agent = generated.Agent
