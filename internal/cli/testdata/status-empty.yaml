---
clusters:
- name: ""
  resources: []
- name: east
  registration: Present
  resources: []
- name: idle
  registration: Present
  resources: []
forbidden: []
namespace: default
notInstalled: []
ready: true
