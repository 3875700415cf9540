"""Work in other processes: pools, subprocess tasks, the queue and the cluster. It knows no poker."""
