<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GraphImpulseResponse" class="vtkGraphImpulseResponse"
                 label="Graph Impulse Response">
      <Documentation short_help="See where a spill goes, and when."
                     long_help="See where a spill at one site goes and when, or where one came from.">
        Follows a release through a fitted model. Apply it to either graph of Multiscale Graph, or
        to one that was saved as .vtp. Changing the source never fits again.

        The Response Map holds the sites and their edges, with time counted from the release: press
        Play. Response is the rise of the signal at that time, and Lower and Upper are its band.
        Peak and PeakTime give the top of each site's curve, Exposure is the area under it, and
        ArrivalTime is when 5% of that has passed. Curves has one column per site, and opens as a
        chart of the strongest.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection" port_index="0">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <InputArrayDomain name="scalars" attribute_type="point" number_of_components="1"
                          optional="1"/>
        <Documentation>The Local Graph or the Global Graph.</Documentation>
      </InputProperty>

      <StringVectorProperty name="SiteNames" command="GetSiteNames" information_only="1">
        <StringArrayHelper/>
      </StringVectorProperty>
      <IntVectorProperty name="ImpulseAt" command="SetImpulseAt"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Site"/>
          <Entry value="1" text="Component"/>
          <Entry value="2" text="Selected Site"/>
          <Entry value="3" text="Point"/>
        </EnumerationDomain>
        <Documentation>
          Release at a site from the list, in a whole component, at a site selected in the view, or
          at any point where the flow field is known.
        </Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="SourceSite" command="SetSourceSite"
                            number_of_elements="1" default_values="">
        <StringListDomain name="list">
          <RequiredProperties>
            <Property name="SiteNames" function="StringInfo"/>
          </RequiredProperties>
        </StringListDomain>
        <Documentation>
          The site's name, or its point id where sites have no names. It starts as the site with the
          widest reach, which heads the list.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="ImpulseAt" value="0"/>
        </Hints>
      </StringVectorProperty>
      <IntVectorProperty name="SourceComponent" command="SetSourceComponent"
                         number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          The component's number, as the Global Graph shows it.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="ImpulseAt" value="1"/>
        </Hints>
      </IntVectorProperty>
      <!-- A point that equalled a default would count as not given, and move to the middle. -->
      <DoubleVectorProperty name="SourcePoint" command="SetSourcePoint"
                            number_of_elements="3" default_values="none">
        <BoundsDomain name="range" default_mode="mid">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </BoundsDomain>
        <Documentation>
          Where the release is, in the coordinates of the sites. Drag the handle, or point at the
          map and press P. The graph must have a flow field.
        </Documentation>
      </DoubleVectorProperty>
      <InputProperty name="Selection" command="SetInputConnection" port_index="1"
                     null_on_empty="1" panel_visibility="default">
        <DataTypeDomain name="input_type">
          <DataType value="vtkSelection"/>
        </DataTypeDomain>
        <Documentation>
          One site of the Local Graph or the Response Map. Pick it with Select Points On, then press
          Copy Active Selection.
        </Documentation>
        <Hints>
          <Optional/>
          <SelectionInput/>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="ImpulseAt" value="2"/>
        </Hints>
      </InputProperty>
      <IntVectorProperty name="Direction" command="SetDirection"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Downstream"/>
          <Entry value="1" text="Upstream"/>
        </EnumerationDomain>
        <Documentation>
          Downstream shows what every site sees of a release at the chosen place. Upstream shows
          what the chosen place would see of a release at each site: where something could have come
          from, and how long ago.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Release" command="SetRelease"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="3" text="Concentration"/>
          <Entry value="4" text="Mass"/>
          <Entry value="0" text="Impulse"/>
          <Entry value="1" text="Step"/>
          <Entry value="2" text="Pulse"/>
        </EnumerationDomain>
        <Documentation>
          For a spill, hold a Concentration at the source for Release Length, or let the source's
          Discharge take up a Mass. The other three probe the fitted model, and depend on its time
          step: an Impulse adds Release Size once, a Step at every step, and a Pulse spreads it over
          Release Length.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="ReleaseSize" command="SetReleaseSize"
                            number_of_elements="1" default_values="1">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The concentration above the background, in the unit of the record. A mass is in that unit
          times the volume of Discharge: grams for mg/L and cubic metres.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="ReleaseLength" command="SetReleaseLength"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          How long the release lasts, in the record's time unit. At 0, a Concentration is held for
          good, a Mass comes all at once, and a Pulse takes one step.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Release" values="2 3 4"/>
        </Hints>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Retardation" command="SetRetardation"
                            number_of_elements="1" default_values="1">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          How many times longer the spilled substance takes than the one that was measured.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="HalfLife" command="SetHalfLife"
                            number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          Of first-order decay on the way, in the record's time unit. Zero stands for no decay.
        </Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Horizon" command="SetHorizon"
                         number_of_elements="1" default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          How many steps to follow, counting step 0. Zero runs until the response has died away.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Limit" command="SetLimit"
                            number_of_elements="1" default_values="0.01">
        <Documentation>
          A rise of the signal that matters, such as a legal limit less the background. LimitTime is
          when a site's curve first exceeds it, and TimeAboveLimit is for how long.
        </Documentation>
      </DoubleVectorProperty>
      <StringVectorProperty name="Discharge" command="SetDischarge"
                            number_of_elements="1" default_values="None">
        <ArrayListDomain name="array_list" input_domain_name="scalars" none_string="None"
                         data_type="VTK_DATA_ARRAY">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Documentation>
          A point array of the Local Graph with the volume of water that passes each site per time
          unit of the record. It dilutes a Mass, and MassRecovered is its product with Exposure.
        </Documentation>
        <Hints>
          <NoDefault/>
        </Hints>
      </StringVectorProperty>
      <DoubleVectorProperty name="BandLevel" command="SetBandLevel"
                            number_of_elements="1" default_values="0.9" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0" max="0.999"/>
        <Documentation>
          The share of the fit's bootstrap replicates that the bands hold. Zero computes no bands,
          which is much faster.
        </Documentation>
      </DoubleVectorProperty>

      <DoubleVectorProperty name="TimestepValues" repeatable="1" information_only="1">
        <TimeStepsInformationHelper/>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="HighestPeak" command="GetHighestPeak" information_only="1"
                            number_of_elements="1" default_values="0">
        <SimpleDoubleInformationHelper/>
      </DoubleVectorProperty>
      <StringVectorProperty name="StrongestCurves" command="GetStrongestCurves" information_only="1">
        <StringArrayHelper/>
        <ResponseDisplayDomain name="display">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ResponseDisplayDomain>
      </StringVectorProperty>

      <PropertyGroup label="Source">
        <Property name="ImpulseAt"/>
        <Property name="SourceSite"/>
        <Property name="SourceComponent"/>
        <Property name="Selection"/>
        <Property name="Direction"/>
      </PropertyGroup>
      <PropertyGroup label="Source Point" panel_widget="InteractiveHandle">
        <Property name="SourcePoint" function="WorldPosition"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="ImpulseAt" value="3"/>
        </Hints>
      </PropertyGroup>
      <PropertyGroup label="Release">
        <Property name="Release"/>
        <Property name="ReleaseSize"/>
        <Property name="ReleaseLength"/>
        <Property name="Discharge"/>
        <Property name="Retardation"/>
        <Property name="HalfLife"/>
      </PropertyGroup>
      <PropertyGroup label="Results">
        <Property name="Horizon"/>
        <Property name="Limit"/>
        <Property name="BandLevel"/>
      </PropertyGroup>

      <OutputPort index="0" name="Response Map"/>
      <OutputPort index="1" name="Curves"/>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <RepresentationType port="0" view="RenderView" type="Graph Arrows"/>
        <View port="1" type="XYChartView"/>
        <Plotable/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
