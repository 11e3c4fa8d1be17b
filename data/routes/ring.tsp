NAME : ring
COMMENT : Eight cities around a square; the shortest tour has length 80
TYPE : TSP
DIMENSION : 8
EDGE_WEIGHT_TYPE : EUC_2D
NODE_COORD_SECTION
1 0 0
2 20 20
3 10 0
4 0 20
5 20 10
6 0 10
7 20 0
8 10 20
EOF
