// Package api holds the field types and the names that both operators' custom resources share.
//
// +kubebuilder:object:generate=true
package api
