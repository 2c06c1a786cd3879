---
advice: 'When it may go on: kubectl switchyard resume vrouterbinding/edge -n network'
changed: true
detail: 2/3 routers applied, 1 failed
kind: VRouterBinding
message: Nothing is written or repaired while spec.suspend is set
name: edge
namespace: network
state: Suspended
