<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GraphEdgeKernel" class="vtkGraphEdgeKernel" label="Graph Edge Kernel">
      <Documentation short_help="Plot the travel times of one edge."
                     long_help="Plot the fitted kernel of one edge, with its band.">
        Apply it to either graph of Multiscale Graph. The table gives, for each Time since one unit
        was at the edge's source, how much of it this edge alone brings to its target. The column
        Kernel adds up to the edge's Gain. With bootstrap replicates it comes with a 90% band.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <Documentation>The Local Graph or the Global Graph.</Documentation>
      </InputProperty>

      <StringVectorProperty name="EdgeNames" command="GetEdgeNames" information_only="1">
        <StringArrayHelper/>
      </StringVectorProperty>
      <StringVectorProperty name="Edge" command="SetEdge"
                            number_of_elements="1" default_values="">
        <StringListDomain name="list">
          <RequiredProperties>
            <Property name="EdgeNames" function="StringInfo"/>
          </RequiredProperties>
        </StringListDomain>
        <Documentation>
          The edge, as in "W012 -> W017" or "Component 1 -> Component 4". It starts as the edge
          between sites with the highest score.
        </Documentation>
      </StringVectorProperty>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <Visibility replace_input="0"/>
        <View type="XYChartView"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
